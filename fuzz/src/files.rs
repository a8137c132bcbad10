//! One input as several files, so that the fuzzer can change a file and those that it names.

use tempfile::TempDir;

/// A path that has neither of these cannot name a file outside its folder.
pub const SEPARATORS: [char; 2] = ['/', '\\'];

const MOST_FILES: usize = 8;

/// A main file, and then others, each under a line such as `==> soldier.toml <==`.
pub struct Files<'a> {
    /// All that comes before the first such line.
    pub main: &'a [u8],
    others: Vec<(&'a str, &'a [u8])>,
}

impl<'a> Files<'a> {
    /// Any bytes will do.
    pub fn split(input: &'a [u8]) -> Self {
        let mut headings = Vec::new();
        let mut start = 0;
        for line in input.split_inclusive(|&byte| byte == b'\n') {
            headings.extend(heading(line).map(|name| (name, start..start + line.len())));
            start += line.len();
        }
        let mut main = input;
        let mut others = Vec::new();
        for (name, line) in headings.into_iter().take(MOST_FILES).rev() {
            others.push((name, &main[line.end..]));
            main = &main[..line.start];
        }
        Self { main, others }
    }

    /// The contents of a file other than the main one.
    pub fn get(&self, name: &str) -> Option<&'a [u8]> {
        let file = self.others.iter().find(|(other, _)| *other == name);
        file.map(|&(_, contents)| contents)
    }

    /// A new temporary folder with every file but the main one. No include can lead out of the folder.
    pub fn write_others(&self) -> TempDir {
        let folder = TempDir::with_prefix("appetite-fuzz-").unwrap();
        for (name, contents) in &self.others {
            std::fs::write(folder.path().join(name), without_separators(contents)).unwrap();
        }
        folder
    }
}

/// Puts `*` for each separator, which leaves an expression well formed. Escapes go with the backslash.
pub fn without_separators(bytes: &[u8]) -> Vec<u8> {
    let mend = |&byte: &u8| match SEPARATORS.contains(&byte.into()) {
        true => b'*',
        false => byte,
    };
    bytes.iter().map(mend).collect()
}

fn heading(line: &[u8]) -> Option<&str> {
    let name = line.strip_prefix(b"==> ")?.strip_suffix(b" <==\n")?;
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    let is_name = name.len() < 64 && name.ends_with(b".toml") && name.iter().all(is_plain);
    str::from_utf8(name).ok().filter(|_| is_name)
}
