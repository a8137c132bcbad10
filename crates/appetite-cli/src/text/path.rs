//! How one file names another.

use std::io;
use std::path::Path;

/// The way from a folder to a file, with `/` on every system. Between two drives, it is the file's whole path.
pub fn relative(file: &Path, folder: &Path) -> io::Result<String> {
    let real = |folder: &Path| Path::new(".").join(folder).canonicalize();
    let from = real(folder)?;
    // A link keeps its own name, since a brain is named after that, and its includes start from there.
    let to = real(&file.with_file_name(""))?.join(file.file_name().unwrap_or_default());
    let shared = to.iter().zip(&from).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    let parts = match shared {
        0 => vec![to.as_os_str()],
        _ => up.chain(to.iter().skip(shared)).collect(),
    };
    let parts: Option<Vec<_>> = parts.iter().map(|part| part.to_str()).collect();
    let parts =
        parts.ok_or_else(|| io::Error::other("the brain's path is not Unicode: rename it"))?;
    Ok(parts.join("/").replace('\\', "/"))
}
