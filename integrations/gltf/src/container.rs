//! Where a file keeps its text and its buffers: in a GLB's chunks, in data URIs, or in files beside it.

use std::borrow::Cow;
use std::fs;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use percent_encoding::percent_decode_str;

use crate::Error;
use crate::error::{Context, Result, fail};

const GLB_HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// Returns a file's JSON, and its binary chunk if it is a GLB that has one.
pub(crate) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let (Some(version), Some(stated)) = (word(bytes, 1), word(bytes, 2)) else {
        fail!("the GLB is cut short: it has {} bytes", bytes.len());
    };
    if version != 2 {
        fail!("the GLB is of version {version}, and only version 2 can be read");
    }
    let Some(whole) = bytes.get(..stated) else {
        fail!("the GLB is cut short: it has {} of its {stated} bytes", bytes.len());
    };

    let (mut rest, mut json) = (whole.get(GLB_HEADER..).unwrap_or_default(), None);
    while let Some((header, body)) = rest.split_first_chunk::<CHUNK_HEADER>() {
        let Some((chunk, after)) = word(header, 0).and_then(|len| body.split_at_checked(len))
        else {
            fail!("the GLB is damaged: a chunk reaches past its {stated} bytes");
        };
        match (&header[4..], json) {
            (b"JSON", None) => json = Some(chunk),
            (b"BIN\0", Some(json)) => return Ok((json, Some(chunk))),
            // glTF says to pass over a chunk of an unknown type.
            _ => {}
        }
        rest = after;
    }
    let Some(json) = json else { fail!("the GLB is damaged: it has no JSON chunk") };
    Ok((json, None))
}

fn word(bytes: &[u8], index: usize) -> Option<usize> {
    bytes.as_chunks().0.get(index).map(|&word| u32::from_le_bytes(word) as usize)
}

/// Returns the text of a document. It is owned if bytes that are not UTF-8 had to be replaced.
pub(crate) fn text(json: &[u8]) -> Result<Cow<'_, str>> {
    // Editors add a byte order mark, and some exporters pad a GLB's JSON with zeros.
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    let json = &json[..json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    match json.trim_ascii_start() {
        [] => fail!("it is empty"),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'{', 0, ..] | [0, b'{', ..] => {
            fail!("it is in UTF-16, but glTF must be saved as UTF-8")
        }
        [b'{', ..] => Ok(String::from_utf8_lossy(json)),
        [0x1f, 0x8b, ..] | [b'P', b'K', ..] => fail!("it is an archive; unpack it first"),
        other if other.starts_with(b"version https://git-lfs") => {
            fail!("it is a Git LFS pointer; run `git lfs pull` to get the model")
        }
        _ => fail!("it is neither a GLB nor a JSON object"),
    }
}

/// What a buffer's URI stands for.
pub(crate) enum Uri {
    Data(Vec<u8>),
    /// With its percent escapes decoded, and `/` between its parts.
    Path(String),
}

impl Uri {
    pub(crate) fn parse(uri: &str) -> Result<Self> {
        let uri = uri.trim_matches(|it| it <= ' ');
        if !uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            return Ok(Self::Path(percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/")));
        }
        let Some((kind, data)) = uri.split_once(',') else { fail!("its data URI has no data") };
        let mut data: Vec<u8> = percent_decode_str(data).collect();
        if kind.to_ascii_lowercase().ends_with(";base64") {
            data.retain(|byte| !byte.is_ascii_whitespace());
            data.truncate(data.iter().rposition(|&byte| byte != b'=').map_or(0, |last| last + 1));
            data = BASE64.decode(data).map_err(Error::new).context("bad base64")?;
        }
        Ok(Self::Data(data))
    }
}

/// Reads the first `len` bytes of a file in `folder` or below it, and of no other.
pub(crate) fn read_within(folder: &Path, relative: &str, len: usize) -> Result<Vec<u8>> {
    let outside = || {
        Error::new(format_args!(
            "{relative:?} is outside the model's folder; put it beside the model, or use `Loader::load_with`"
        ))
    };
    // The text is judged first, so that no message tells what exists elsewhere.
    let path = folder.join(descent(relative).ok_or_else(outside)?);
    let resolved = |path: &Path| {
        path.canonicalize()
            .map_err(|it| Error::from_io(&it))
            .context(format_args!("cannot read {path:?}"))
    };
    let real = resolved(&path)?;
    if !real.starts_with(resolved(folder)?) {
        return Err(outside());
    } else if !real.is_file() {
        // Reading a device or a pipe might never end.
        fail!("{path:?} is not a file");
    }
    read(&real, len)
}

/// Returns a path without its `.` and `..`, unless it is absolute, is a URL or climbs above its start.
fn descent(relative: &str) -> Option<PathBuf> {
    if relative.split('/').next()?.contains(':') {
        return None;
    }
    let mut path = PathBuf::new();
    for part in Path::new(relative).components() {
        match part {
            Component::Normal(name) => path.push(name),
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            _ => return None,
        }
    }
    Some(path)
}

/// Reads at most `len` bytes of a file.
pub(crate) fn read(path: &Path, len: usize) -> Result<Vec<u8>> {
    let read = || {
        let (file, mut bytes) = (fs::File::open(path)?, Vec::new());
        bytes.try_reserve_exact(file.metadata()?.len().min(len as u64) as usize)?;
        file.take(len as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|error| Error::from_io(&error)).context(format_args!("cannot read {path:?}"))
}
