//! Finding the bytes that give CSV its structure, 64 at a time.

use wide::u8x16;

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
            self.bits = match rest.first_chunk() {
                Some(chunk) => self.bits_of(chunk),
                None => rest.iter().rev().fold(0, |bits, &byte| bits << 1 | u64::from(self.is_mark(byte))),
            };
            self.end += 64;
        }
        Some(())
    }

    #[inline(always)]
    fn bits_of(&self, bytes: &[u8; 64]) -> u64 {
        let [separator, quote, feed, back] = [self.separator, b'"', b'\n', b'\r'].map(u8x16::splat);
        let mut bits = 0;
        for (at, &sixteen) in bytes.as_chunks().0.iter().enumerate() {
            let bytes = u8x16::from_array(sixteen);
            let marks =
                bytes.simd_eq(separator) | bytes.simd_eq(quote) | bytes.simd_eq(feed) | bytes.simd_eq(back);
            bits |= u64::from(marks.to_bitmask()) << (16 * at);
        }
        bits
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
