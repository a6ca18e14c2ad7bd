//! Opens a glTF or GLB file, and finds its buffers.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::Glb;
use percent_encoding::percent_decode_str;

use crate::Error;
use crate::checked::each;
use crate::document::Document;
use crate::error::{Context, Result, fail};

const GLB_HEADER: usize = 12;

/// A document and the bytes of its buffers.
pub(crate) struct File {
    pub(crate) document: Document,
    pub(crate) buffers: Vec<Vec<u8>>,
}

impl File {
    /// Buffers in files of their own are looked for in `folder`.
    pub(crate) fn parse(bytes: &[u8], folder: Option<&Path>) -> Result<Self> {
        let (json, mut binary) =
            if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes.into(), None) };
        let document = Document::parse(&json)?;
        let buffers =
            each("buffer", &document.buffers, |buffer| match (&buffer.uri, binary.take()) {
                (Some(uri), _) => fetch(uri, folder),
                (None, Some(binary)) => Ok(binary.into_owned()),
                (None, None) => fail!("it has no URI, and is not the binary chunk of a GLB"),
            })?;
        Ok(Self { document, buffers })
    }
}

type Chunk<'a> = Cow<'a, [u8]>;

fn split_glb(bytes: &[u8]) -> Result<(Chunk<'_>, Option<Chunk<'_>>)> {
    // The crate subtracts from this length unchecked, and reads on past it.
    let stated =
        bytes.as_chunks().0.get(2).map_or(GLB_HEADER, |&word| u32::from_le_bytes(word) as usize);
    let Some(whole) = bytes.get(..stated) else {
        fail!("the GLB is cut short: it has {} of its {stated} bytes", bytes.len());
    };
    if stated < GLB_HEADER {
        fail!("the GLB is damaged: it gives its length as {stated}");
    }
    let Glb { json, bin, .. } =
        Glb::from_slice(whole).map_err(Error::new).context("the GLB is damaged")?;
    Ok((json, bin))
}

fn fetch(uri: &str, folder: Option<&Path>) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let Some((_, encoded)) = data.split_once(";base64,") else {
            fail!("its data URI is not base64")
        };
        return STANDARD_NO_PAD
            .decode(encoded.trim_end_matches('='))
            .map_err(Error::new)
            .context("bad base64");
    } else if uri.contains("://") {
        fail!("{uri:?} is not a relative path; put the buffer beside the model");
    }
    let Some(folder) = folder else {
        fail!("it is in the file {uri:?}, so the model must be opened by its path")
    };
    let path = folder.join(&*percent_decode_str(uri).decode_utf8_lossy());
    // Reading a device or a pipe might never end.
    if path.exists() && !path.is_file() {
        fail!("{path:?} is not a file");
    }
    fs::read(&path)
        .map_err(|error| Error::from_io(&error))
        .context(format_args!("cannot read {path:?}"))
}
