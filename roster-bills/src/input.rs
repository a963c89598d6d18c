//! The bytes of a part, and counting them.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

pub(crate) type Stream = Box<dyn Read + Send>;

pub(crate) enum Input {
    Stream(Stream),
    File(File),
    /// A file in a ZIP archive, whose packed bytes are being counted.
    Packed(Stream),
}

/// How many of a part's bytes have been read.
#[derive(Clone, Default)]
pub(crate) struct Progress(Arc<AtomicU64>);

/// A file that several threads read at once. Each clone has a position of its own.
#[derive(Clone)]
pub(crate) struct SharedFile {
    file: Arc<Mutex<File>>,
    pub(crate) position: u64,
    pub(crate) length: u64,
}

/// The first `most` bytes, and the stream with them put back.
pub(crate) fn peek(mut reader: impl Read + Send + 'static, most: u64) -> io::Result<(Vec<u8>, Stream)> {
    let mut start = Vec::new();
    reader.by_ref().take(most).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(reader))))
}

impl Progress {
    pub(crate) fn add(&self, bytes: u64) {
        self.0.fetch_add(bytes, Ordering::Relaxed);
    }

    pub(crate) fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn counting(&self, reader: impl Read + Send + 'static) -> Stream {
        Box::new(Counted(reader, self.clone()))
    }
}

struct Counted<R>(R, Progress);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&bytes| self.1.add(bytes as u64))
    }
}

impl SharedFile {
    pub(crate) fn new(file: File) -> io::Result<Self> {
        Ok(Self { length: file.metadata()?.len(), position: 0, file: Arc::new(Mutex::new(file)) })
    }

    /// For a format that has its index at its end. The copy has no name, so nothing is left behind.
    pub(crate) fn copy_of(mut stream: impl Read) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut stream, &mut file)?;
        Self::new(file)
    }

    pub(crate) fn at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        file.read(buffer).inspect(|&bytes| self.position += bytes as u64)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
