//! Where a recording's lines are kept: a game's file, or a temporary one for a world that runs here.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

/// Long enough for the save of a very large crowd.
const LONGEST_LINE: u64 = 256 << 20;
const TAIL_BYTES: usize = 4096;
const SEGMENTS: usize = 16;

#[derive(Clone)]
pub enum Recording {
    File(PathBuf),
    Spool(Spool),
}

/// Keeps the newest bytes written, in temporary files that are deleted on drop.
#[derive(Clone)]
pub struct Spool {
    segments: Arc<Mutex<Segments>>,
    segment_bytes: u64,
}

#[derive(Default)]
struct Segments {
    files: VecDeque<File>,
    start: u64,
    end: u64,
}

/// The lines of a recording from some offset on.
pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    /// The offset of the next line.
    pub offset: u64,
    pub tail: Tail,
    line: Vec<u8>,
}

/// The last bytes that were read, which tell a file that has grown from a file that was begun anew.
#[derive(Default)]
pub struct Tail {
    bytes: Vec<u8>,
    end: u64,
}

impl Recording {
    /// The offsets that can be read.
    pub fn extent(&self) -> std::ops::Range<u64> {
        match self {
            Self::File(path) => 0..path.metadata().map_or(0, |file| file.len()),
            Self::Spool(spool) => {
                let segments = spool.lock();
                segments.start..segments.end
            }
        }
    }

    pub fn folder(&self) -> &Path {
        match self {
            Self::File(path) => path.parent().unwrap_or(path),
            Self::Spool(_) => Path::new(""),
        }
    }

    pub fn still_ends_with(&self, Tail { bytes, end }: &Tail) -> bool {
        let mut now = vec![0; bytes.len()];
        let read = |mut reader: Box<dyn Read>| reader.read_exact(&mut now);
        matches!(self, Self::Spool(_))
            || bytes.is_empty()
            || self.bytes(end - bytes.len() as u64).and_then(read).is_ok() && now == *bytes
    }

    fn bytes(&self, offset: u64) -> io::Result<Box<dyn Read>> {
        Ok(match self {
            // Opening a pipe can wait for ever.
            Self::File(path) if !path.metadata()?.is_file() => {
                return Err(io::Error::other("it is not an ordinary file"));
            }
            Self::File(path) => {
                let mut file = File::open(path)?;
                file.seek(SeekFrom::Start(offset))?;
                Box::new(file)
            }
            Self::Spool(spool) => Box::new(SpoolReader(spool.clone(), offset)),
        })
    }

    pub fn lines(&self, offset: u64) -> io::Result<Lines> {
        Ok(Lines {
            reader: BufReader::with_capacity(1 << 16, self.bytes(offset)?),
            offset,
            tail: Tail::default(),
            line: Vec::new(),
        })
    }
}

impl Lines {
    /// The next line, or `None` at the end, or at a line that the game has not finished writing.
    pub fn read(&mut self) -> Result<Option<&str>, String> {
        self.line.clear();
        let mut reader = self.reader.by_ref().take(LONGEST_LINE);
        let length = reader
            .read_until(b'\n', &mut self.line)
            .map_err(|cause| cause.to_string())? as u64;
        let line = self.line.trim_ascii();
        let is_foreign = line.contains(&0) || line.contains(&b'\r') || length == LONGEST_LINE;
        let is_whole = || serde_json::from_slice::<serde_json::Map<_, _>>(line).is_ok();
        if !is_foreign && !self.line.ends_with(b"\n") && !is_whole() {
            return Ok(None);
        }
        self.offset += length;
        self.tail.see(&self.line, self.offset);
        if is_foreign {
            return Err("this is not a recording as a game writes one: plain UTF-8, with one command a line".into());
        }
        match str::from_utf8(line) {
            Ok(line) => Ok(Some(line)),
            Err(_) if line.starts_with(b"#") => Ok(Some("")),
            Err(_) => Err("it has a character that is not UTF-8".into()),
        }
    }
}

impl Tail {
    fn see(&mut self, line: &[u8], end: u64) {
        self.bytes.extend(line);
        self.end = end;
        if self.bytes.len() > 2 * TAIL_BYTES {
            self.bytes.drain(..self.bytes.len() - TAIL_BYTES);
        }
    }
}

impl Spool {
    pub fn new(most_bytes: u64) -> Self {
        Self {
            segments: Arc::default(),
            segment_bytes: most_bytes / SEGMENTS as u64,
        }
    }

    fn lock(&self) -> MutexGuard<'_, Segments> {
        self.segments.lock().expect("no panic holds it")
    }

    /// The file that holds an offset, positioned there, and the room left in that file.
    fn locate<'a>(
        &self,
        segments: &'a mut Segments,
        offset: u64,
    ) -> io::Result<Option<(&'a mut File, usize)>> {
        let along = offset.checked_sub(segments.start);
        let along = along.ok_or(io::Error::other("that part of the run is no longer kept"))?;
        let Some(file) = segments
            .files
            .get_mut((along / self.segment_bytes) as usize)
        else {
            return Ok(None);
        };
        let inside = file.seek(SeekFrom::Start(along % self.segment_bytes))?;
        Ok(Some((file, (self.segment_bytes - inside) as usize)))
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let segments = &mut *self.lock();
        if segments.end - segments.start == segments.files.len() as u64 * self.segment_bytes {
            segments.files.push_back(tempfile::tempfile()?);
            if segments.files.len() > SEGMENTS {
                segments.files.pop_front();
                segments.start += self.segment_bytes;
            }
        }
        let (file, room) = self
            .locate(segments, segments.end)?
            .expect("room was just made");
        let written = file.write(&bytes[..bytes.len().min(room)])?;
        segments.end += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct SpoolReader(Spool, u64);

impl Read for SpoolReader {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let Self(spool, offset) = self;
        let length = match spool.locate(&mut spool.lock(), *offset)? {
            Some((file, _)) => file.read(bytes)?,
            None => 0,
        };
        *offset += length as u64;
        Ok(length)
    }
}
