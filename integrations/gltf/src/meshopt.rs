//! Buffer views that are compressed by `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use crate::document::{Document, Meshopt, View};
use crate::error::{Result, fail};

/// Returns a view's stream if it has one, and whether the file may have the same data uncompressed.
pub(crate) fn of<'a>(document: &Document, view: &'a View) -> Option<(&'a Meshopt, bool)> {
    let named = |name, stream: &'a Option<Box<Meshopt>>| {
        Some((stream.as_deref()?, !document.requires(name)))
    };
    named("KHR_meshopt_compression", &view.extensions.khr_meshopt)
        .or_else(|| named("EXT_meshopt_compression", &view.extensions.ext_meshopt))
}

#[cfg(not(feature = "meshopt"))]
pub(crate) fn decode(_: &Meshopt, _: &[u8]) -> Result<Vec<u8>> {
    fail!("it is compressed by meshopt, so swathe-gltf needs its `meshopt` feature")
}

#[cfg(feature = "meshopt")]
pub(crate) fn decode(stream: &Meshopt, source: &[u8]) -> Result<Vec<u8>> {
    use meshoptimizer_rs::{Limits, Workspace, codec};

    let decode = match stream.mode.as_str() {
        "ATTRIBUTES" => codec::decode_vertex_buffer,
        "TRIANGLES" => codec::decode_index_buffer,
        "INDICES" => codec::decode_index_sequence,
        other => fail!("its meshopt mode {other:?} is unknown"),
    };
    let filter: fn(&mut [u8], usize, usize, &mut Workspace) -> _ = match stream.filter.as_deref() {
        None | Some("NONE") => |_, _, _, _| Ok(()),
        Some("OCTAHEDRAL") => codec::decode_filter_oct,
        Some("QUATERNION") => codec::decode_filter_quat,
        Some("EXPONENTIAL") => codec::decode_filter_exp,
        Some("COLOR") => codec::decode_filter_color,
        Some(other) => fail!("its meshopt filter {other:?} is unknown"),
    };

    // The budget has already paid for `count` times `stride` bytes.
    let workspace = &mut Workspace::new(Limits { max_bytes: usize::MAX, max_work: u64::MAX });
    let (count, stride) = (stream.count.0, stream.stride.0);
    decode(count, stride, source, workspace)
        .and_then(|mut bytes| filter(&mut bytes, count, stride, workspace).map(|()| bytes))
        .or_else(|error| fail!("its meshopt data is damaged: {error}"))
}
