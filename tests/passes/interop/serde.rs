//! The texts and bytes here are in users' files. A change to one breaks those.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use swathe::*;

#[track_caller]
fn pinned<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str, bytes: &[u8]) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
    assert_eq!(postcard::to_allocvec(&value).unwrap(), bytes);
    assert_eq!(postcard::from_bytes::<T>(bytes).unwrap(), value);
}

fn error<T: DeserializeOwned + Debug>(json: &str) -> String {
    serde_json::from_str::<T>(json).unwrap_err().to_string()
}

#[test]
fn a_batch_is_stored_like_a_vec() {
    let values = vec![Vec2::new(1.0, 2.0), Vec2::new(3.0, 4.0)];
    let batch = Batch::from(&values[..]);
    assert_eq!(serde_json::to_string(&batch.slice(1..)).unwrap(), "[[3.0,4.0]]");
    pinned(batch, "[[1.0,2.0],[3.0,4.0]]", &postcard::to_allocvec(&values).unwrap());
    pinned(Batch::from(&[7, u32::MAX][..]), "[7,4294967295]", &[2, 7, 255, 255, 255, 255, 15]);
    pinned(Vec3Batch::new(), "[]", &[0]);
    let distances = [0.5, f32::INFINITY];
    let bytes = postcard::to_allocvec(&distances[..]).unwrap();
    pinned(Batch::from(&distances[..]), r#"[0.5,"inf"]"#, &bytes);
}

#[test]
fn a_mask_is_its_length_and_words() {
    let mask: Mask = (0..66).map(|index| [0, 2, 65].contains(&index)).collect();
    pinned(mask, r#"{"len":66,"words":[5,2]}"#, &[66, 2, 5, 2]);
    for len in 0..=130 {
        let json = serde_json::to_string(&Mask::filled(len, true)).unwrap();
        assert_eq!(serde_json::from_str::<Mask>(&json).unwrap(), Mask::filled(len, true));
    }
}

#[test]
fn a_mask_must_fit_its_words() {
    assert!(error::<Mask>(r#"{"len":65,"words":[1]}"#).contains("has 2 words, not 1"));
    assert!(error::<Mask>(r#"{"len":0,"words":[0]}"#).contains("has 0 words, not 1"));
    assert!(error::<Mask>(r#"{"len":66,"words":[0,4]}"#).contains("past its end"));
    assert!(error::<Mask>(&format!(r#"{{"len":{},"words":[]}}"#, usize::MAX)).contains("not 0"));
}

#[test]
fn a_backend_is_its_name() {
    for (index, name) in (0..).zip(["scalar", "sse2", "avx2", "avx512", "neon", "simd128"]) {
        pinned(name.parse::<Backend>().unwrap(), &format!("{name:?}"), &[index]);
    }
}

#[test]
fn a_matrix_layout_is_its_name() {
    pinned(MatrixLayout::Rows3x4, r#""Rows3x4""#, &[0]);
    pinned(MatrixLayout::Columns4x4, r#""Columns4x4""#, &[1]);
    pinned(MatrixLayout::Rows4x4, r#""Rows4x4""#, &[2]);
}

#[test]
fn a_hierarchy_is_its_parents_which_must_make_trees() {
    let tree = Hierarchy::new([Some(2), None, Some(1)]).unwrap();
    pinned(tree, "[2,null,1]", &[3, 1, 2, 0, 1, 1]);
    pinned(Hierarchy::default(), "[]", &[0]);
    assert!(error::<Hierarchy>("[null,2,1]").contains("its own ancestor"));
    assert!(error::<Hierarchy>("[null,4294967295]").contains("node 1 has the parent 4294967295"));
}
