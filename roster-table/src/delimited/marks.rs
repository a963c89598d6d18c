//! Finding the bytes that give CSV its structure, 64 at a time.

/// The positions of quotes, separators and line breaks.
pub(super) struct Marks<'a> {
    bytes: &'a [u8],
    separator: u8,
    /// A bit for each mark not yet given, among the 64 bytes before `end`.
    bits: u64,
    end: usize,
}

impl<'a> Marks<'a> {
    pub(super) fn new(bytes: &'a [u8], separator: Option<u8>) -> Self {
        Self { bytes, separator: separator.unwrap_or(b'\n'), bits: 0, end: 0 }
    }

    pub(super) fn is_mark(&self, byte: u8) -> bool {
        (byte == self.separator) | (byte == b'"') | (byte == b'\n') | (byte == b'\r')
    }

    /// Moves on to the next 64 bytes that have a mark.
    #[inline(never)]
    fn refill(&mut self) -> Option<()> {
        while self.bits == 0 {
            let rest = self.bytes.get(self.end..)?;
            self.bits =
                rest.first_chunk::<64>().map_or_else(|| self.bits_of(rest), |chunk| self.bits_of(chunk));
            self.end += 64;
        }
        Some(())
    }

    /// This has no branches, so that the compiler compares many bytes in one instruction.
    #[inline(always)]
    fn bits_of(&self, bytes: &[u8]) -> u64 {
        /// Multiplying by it gathers the low bits of eight bytes in the top one.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut flags = [0; 64];
        flags.iter_mut().zip(bytes).for_each(|(flag, &byte)| *flag = u8::from(self.is_mark(byte)));
        let eights =
            flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56);
        eights.rev().fold(0, |bits, eight| bits << 8 | eight)
    }
}

impl Iterator for Marks<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            self.refill()?;
        }
        let at = self.end - 64 + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(at)
    }
}
