//! Where results go: the standard streams, a progress bar, and files that appear whole.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tempfile::NamedTempFile;

use crate::text;

/// Returns standard output. Once its reader has gone it discards what it is given, so that a
/// command still writes its files and exits with its verdict.
pub fn stdout() -> impl Write {
    Unheeded(io::stdout())
}

struct Unheeded(io::Stdout);

impl Write for Unheeded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        or_if_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        or_if_closed(self.0.flush(), ())
    }
}

fn or_if_closed<T>(result: io::Result<T>, value: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(value),
        result => result,
    }
}

/// Writes one line to standard error.
pub fn tell(message: &str) {
    // If this fails, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "swathe: {}", text::plain(message));
}

/// Returns a bar that draws on standard error if that is a terminal, and leaves nothing behind.
pub fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed:>3}  {wide_msg}");
    ProgressBar::new(steps as u64)
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear)
}

/// Fails now if [`write_whole`] is bound to fail later, after a long run.
pub fn ensure_writable(path: &Path) -> Result<()> {
    draft(path).map(drop).with_context(|| cannot_write(path))
}

/// Replaces the file at `path` in one step, or leaves it as it was.
pub fn write_whole(path: &Path, contents: &str) -> Result<()> {
    let write = || {
        let Some((mut draft, target)) = draft(path)? else {
            return anyhow::Ok(or_if_closed(fs::write(path, contents), ())?);
        };
        draft.as_file_mut().write_all(contents.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(target).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| cannot_write(path))
}

/// Opens a file beside the one to replace, and names that one. A device or a pipe gets none.
fn draft(path: &Path) -> Result<Option<(NamedTempFile, PathBuf)>> {
    ensure!(!path.is_dir(), "it is a folder");
    if path.exists() && !path.is_file() {
        return Ok(None);
    }
    // A link stays a link.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().filter(|folder| folder.is_dir());
    let draft = tempfile::Builder::new()
        .prefix(".swathe-")
        // Unlike a temporary file, it gets the permissions of any new file.
        .make_in(folder.context("its folder does not exist")?, |path| fs::File::create_new(path))?;
    Ok(Some((draft, target)))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
