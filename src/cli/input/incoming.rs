//! Input that is given up once the command is stopping, even while it waits.
//!
//! Reading then fails. It does not end, since a puzzle that is cut short could pass for another.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::cli::console::CONSOLE;
use bulbs::Stop;

const LOOK_EVERY: Duration = Duration::from_millis(20);
const PIECE_BYTES: usize = 1 << 16;

pub(in crate::cli) enum Incoming {
    /// It never has to wait.
    File(File),
    /// A pipe or a terminal, for which another thread does the waiting.
    Stream {
        pieces: Receiver<io::Result<Vec<u8>>>,
        piece: Cursor<Vec<u8>>,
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
        let (sender, pieces) = mpsc::sync_channel(1);
        std::thread::Builder::new().spawn(move || {
            let pass_on = |mut source: R| {
                let mut buffer = vec![0; PIECE_BYTES];
                loop {
                    let len = source.read(&mut buffer)?;
                    if len == 0 || sender.send(Ok(buffer[..len].to_vec())).is_err() {
                        return Ok(());
                    }
                }
            };
            if let Err(error) = open().and_then(pass_on) {
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Self::Stream {
            pieces,
            piece: Cursor::default(),
        })
    }
}

impl Read for Incoming {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !CONSOLE.is_stopping() {
            match self {
                Self::File(file) => return file.read(buffer),
                Self::Stream { piece, .. } if piece.position() < piece.get_ref().len() as u64 => {
                    return piece.read(buffer);
                }
                Self::Stream { pieces, piece } => match pieces.recv_timeout(LOOK_EVERY) {
                    Ok(next) => *piece = Cursor::new(next?),
                    // The same Ctrl-C may have ended the writer.
                    Err(RecvTimeoutError::Disconnected) if !CONSOLE.is_stopping() => return Ok(0),
                    Err(_) => {}
                },
            }
        }
        Err(io::Error::other(Stop::Interrupted))
    }
}
