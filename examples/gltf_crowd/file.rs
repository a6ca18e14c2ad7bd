//! Opens a glTF or GLB file, and finds its buffers.

use std::fs;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json::Root;

use crate::{Context, Result};

/// A document and the bytes of its buffers.
pub struct File {
    pub document: Root,
    pub buffers: Vec<Vec<u8>>,
}

impl File {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).context(|| "cannot read it")?;
        Self::parse(&bytes, path.parent().unwrap_or(path))
    }

    /// Buffers in files of their own are looked for in `folder`.
    pub fn parse(bytes: &[u8], folder: &Path) -> Result<Self> {
        let (json, binary) =
            if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
        let document = parse_json(json)?;
        let buffers = document.buffers.iter().enumerate().map(|(index, buffer)| {
            let bytes = match (&buffer.uri, binary) {
                (Some(uri), _) => fetch(uri, folder),
                (None, Some(binary)) if index == 0 => Ok(binary.to_vec()),
                (None, _) => Err("it has no URI, and is not the binary chunk of a GLB".into()),
            };
            bytes.context(|| format!("buffer {index}"))
        });
        Ok(Self { buffers: buffers.collect::<Result<_>>()?, document })
    }
}

/// Returns the JSON chunk, and the binary one if there is one.
fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    const CUT_SHORT: &str = "the GLB is cut short";
    let word = |bytes: &[u8], index: usize| {
        let word = bytes.as_chunks().0.get(index).ok_or(CUT_SHORT);
        word.map(|&word| u32::from_le_bytes(word) as usize)
    };
    let version = word(bytes, 1)?;
    if version != 2 {
        return Err(format!("it is a GLB of version {version}, and only version 2 can be read"));
    }

    let mut rest = bytes.get(12..word(bytes, 2)?).ok_or(CUT_SHORT)?;
    let (mut json, mut binary) = (None, None);
    while let Some((header, body)) = rest.split_first_chunk::<8>() {
        let chunk;
        (chunk, rest) = body.split_at_checked(word(header, 0)?).ok_or(CUT_SHORT)?;
        match &header[4..] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
    }
    Ok((json.ok_or("the GLB has no JSON chunk")?, binary))
}

fn parse_json(mut json: &[u8]) -> Result<Root> {
    if json.is_empty() {
        return Err("it is empty".into());
    }
    if json.starts_with(b"\xff\xfe") || json.starts_with(b"\xfe\xff") {
        return Err("it is in UTF-16, but glTF must be saved as UTF-8".into());
    }
    // Editors add a byte order mark, and some exporters pad a GLB's JSON with zeros.
    json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    while let Some(shorter) = json.strip_suffix(b"\0") {
        json = shorter;
    }
    let document = Root::from_slice(json).context(|| "it is not valid glTF 2")?;

    let version = &document.asset.version;
    if version.split('.').next() != Some("2") {
        return Err(format!("it is glTF {version}, and only version 2 can be read"));
    }
    // No other extension changes the nodes or the numbers that are read here.
    match document.extensions_required.iter().find(|name| name.ends_with("_compression")) {
        Some(name) => Err(format!("it is compressed with {name}; export it again without that")),
        None => Ok(document),
    }
}

fn fetch(uri: &str, folder: &Path) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, encoded) = data.split_once(";base64,").ok_or("its data URI is not base64")?;
        return STANDARD_NO_PAD.decode(encoded.trim_end_matches('=')).context(|| "bad base64");
    }
    if uri.contains("://") {
        return Err(format!("{uri:?} is not a relative path; put the buffer beside the model"));
    }
    let path = folder.join(unescape(uri));
    // Reading a device or a pipe might never end.
    if path.exists() && !path.is_file() {
        return Err(format!("{path:?} is not a file"));
    }
    fs::read(&path).context(|| format!("cannot read {path:?}"))
}

/// Decodes `%20` and its kin.
fn unescape(uri: &str) -> String {
    let mut pieces = uri.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece[2..].bytes())),
            None => bytes.extend("%".bytes().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
