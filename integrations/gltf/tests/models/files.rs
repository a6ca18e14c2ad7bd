//! Containers, URIs, and which files a model may read.

use std::fs;

use serde_json::json;
use swathe_gltf::{Loader, Model};

use crate::builder::{CORNERS, posed, triangle};

#[test]
fn a_model_reads_only_from_its_own_folder() {
    let (root, mut file) = (tempfile::tempdir().unwrap(), triangle());
    let (folder, notes) = (root.path().join("model"), root.path().join("notes.txt"));
    fs::create_dir_all(folder.join("data")).unwrap();
    fs::write(&notes, &file.binary).unwrap();
    fs::write(folder.join("data/own.bin"), &file.binary).unwrap();
    let mut open = |uri: &str| {
        file.document["buffers"][0]["uri"] = json!(uri);
        fs::write(folder.join("a.gltf"), file.document.to_string()).unwrap();
        Model::open(folder.join("a.gltf"))
    };

    for uri in ["data/own.bin", "./data/../data/own.bin", "data\\own.bin", " data/own.bin\n"] {
        assert_eq!(posed(&open(uri).unwrap(), 0.0), CORNERS);
    }
    let (absolute, url) = (notes.to_str().unwrap(), format!("file:{}", notes.display()));
    let mut outside = vec![
        "../notes.txt",
        "../absent",
        "%2e%2e%2Fnotes.txt",
        "..\\notes.txt",
        "data/../../notes.txt",
        absolute,
        &url,
    ];
    outside.push("C:\\notes.txt");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&notes, folder.join("link")).unwrap();
        std::os::unix::fs::symlink(root.path(), folder.join("up")).unwrap();
        outside.extend(["link", "up/notes.txt"]);
    }
    for uri in outside {
        assert!(open(uri).unwrap_err().to_string().contains("outside the model's folder"), "{uri}");
    }
    assert!(open("data").unwrap_err().to_string().contains("is not a file"));
}

#[test]
fn a_reader_is_asked_once_for_each_buffer_that_is_used() {
    let (mut file, mut asked) = (triangle(), Vec::new());
    file.primitive()["attributes"]["NORMAL"] = json!(0);
    file.document["buffers"] = json!([{ "uri": "../a%20b.bin" }, { "uri": "images.bin" }]);
    let model = Loader::new().load_with(file.document.to_string().as_bytes(), |name| {
        asked.push(name.to_owned());
        Ok(file.binary.clone())
    });
    assert_eq!((posed(&model.unwrap(), 0.0), asked), (CORNERS.into(), vec!["../a b.bin".into()]));
}

#[test]
fn data_uris_come_in_several_forms() {
    let mut file = triangle();
    let uri = file.document["buffers"][0]["uri"].as_str().unwrap().to_owned();
    let escaped: String = file.binary.iter().map(|byte| format!("%{byte:02x}")).collect();
    for uri in [
        format!("data:,{escaped}"),
        uri.replace("data:;base64", "DATA:a/b;BASE64"),
        uri.replace("AAA", "A\r\n%41A"),
    ] {
        file.document["buffers"][0]["uri"] = json!(uri);
        assert_eq!(posed(&file.load().unwrap(), 0.0), CORNERS);
    }
}

#[test]
fn unknown_chunks_are_passed_over() {
    let (file, unknown) = (triangle(), b"\x04\0\0\0ACMEdata");
    let (glb, text) = (file.glb(), file.document.to_string());
    let (json, binary) = glb.split_at(glb.len() - file.binary.len() - 8);
    let embedded =
        [&glb[..12], &(text.len() as u32).to_le_bytes(), b"JSON", text.as_bytes()].concat();
    for parts in [[json, binary, unknown], [json, unknown, binary], [&embedded, unknown, unknown]] {
        let mut glb = parts.concat();
        let len = glb.len() as u32;
        glb[8..12].copy_from_slice(&len.to_le_bytes());
        assert_eq!(posed(&Model::from_bytes(&glb).unwrap(), 0.0), CORNERS);
    }
}

#[test]
fn what_is_not_gltf_is_named() {
    let cases: [(&[u8], _); 5] = [
        (b" \n", "empty"),
        (b"\xff\xfe{\0}\0", "UTF-16"),
        (b"\x1f\x8b\x08", "archive"),
        (b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        (b"{}", "no asset version"),
    ];
    for (bytes, cause) in cases {
        assert!(Model::from_bytes(bytes).unwrap_err().to_string().contains(cause), "{cause}");
    }
}
