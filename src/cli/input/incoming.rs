//! Input that is given up once the command is stopping, even while it waits.
//!
//! Reading then fails. It does not end, since a puzzle that is cut short could pass for another.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use bulbs::Stop;

use crate::cli::output::console::CONSOLE;

/// Often enough that Ctrl-C seems to act at once.
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// What a pipe holds.
const CHUNK_BYTES: usize = 1 << 16;

type Chunk = io::Result<Vec<u8>>;

pub(super) enum Incoming {
    /// It never has to wait.
    File(File),
    /// A pipe or a terminal, for which another thread does the waiting.
    Stream {
        chunks: Receiver<Chunk>,
        current: Cursor<Vec<u8>>,
    },
}

impl Incoming {
    pub fn stdin() -> io::Result<Self> {
        Self::stream(|| Ok(io::stdin()))
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        let kind = path.metadata()?;
        if kind.is_file() || kind.is_dir() {
            return File::open(path).map(Self::File);
        }
        // Even to open a named pipe is to wait.
        let path = path.to_owned();
        Self::stream(|| File::open(path))
    }

    fn stream<R: Read>(open: impl FnOnce() -> io::Result<R> + Send + 'static) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        std::thread::Builder::new().spawn(move || {
            if let Err(error) = open().and_then(|source| pass_on(source, &sender)) {
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Self::Stream {
            chunks,
            current: Cursor::default(),
        })
    }
}

/// Sends chunks until the source ends, or nobody takes them.
fn pass_on(mut source: impl Read, sender: &SyncSender<Chunk>) -> io::Result<()> {
    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        let len = source.read(&mut buffer)?;
        if len == 0 || sender.send(Ok(buffer[..len].to_vec())).is_err() {
            return Ok(());
        }
    }
}

impl Read for Incoming {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !CONSOLE.is_stopping() {
            let (chunks, current) = match self {
                Self::File(file) => return file.read(buffer),
                Self::Stream { chunks, current } => (chunks, current),
            };
            if current.position() < current.get_ref().len() as u64 {
                return current.read(buffer);
            }
            match chunks.recv_timeout(LOOK_EVERY) {
                Ok(chunk) => *current = Cursor::new(chunk?),
                // The same Ctrl-C may have ended the writer.
                Err(RecvTimeoutError::Disconnected) if !CONSOLE.is_stopping() => return Ok(0),
                Err(_) => {}
            }
        }
        Err(io::Error::other(Stop::Interrupted))
    }
}
