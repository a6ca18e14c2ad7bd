//! A skinned sheet, compressed here by meshopt and by Draco.

use bytemuck::cast_slice;
use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, Mesh, MeshEncoder,
    PointAttribute,
};
use meshoptimizer_rs::Workspace;
use meshoptimizer_rs::codec::{self, ExpMode, IndexEncoding, VertexEncoding};
use serde_json::{Value, json};
use swathe::Vec3;
use swathe_gltf::Model;

use crate::builder::{Builder, assert_near, posed, triangle};
use crate::damaged::use_if_it_loads;

const SIDE: u32 = 8;
const LEN: usize = (SIDE * SIDE) as usize;
/// How many damaged copies are made of each file.
const ROUNDS: usize = 400;

fn positions() -> Vec<Vec3> {
    (0..SIDE * SIDE)
        .map(|it| Vec3::new((it % SIDE) as f32, (it / SIDE) as f32, (it % 3) as f32))
        .collect()
}

fn triangles() -> Vec<[u32; 3]> {
    let corners = (0..SIDE * (SIDE - 1)).filter(|it| it % SIDE != SIDE - 1);
    corners.flat_map(|it| [[it, it + 1, it + SIDE], [it + 1, it + SIDE + 1, it + SIDE]]).collect()
}

/// Compression may reorder vertices and triangles, and turn a triangle's corners.
fn faces(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<[[i32; 3]; 3]> {
    let mut faces = Vec::from_iter(triangles.iter().map(|corners| {
        let [a, b, c] = corners
            .map(|it| positions[it as usize].to_array().map(|it| (it * 10.0).round() as i32));
        [a, b, c].min([b, c, a]).min([c, a, b])
    }));
    faces.sort();
    faces
}

fn faces_of(model: &Model) -> Vec<[[i32; 3]; 3]> {
    faces(&posed(model, 0.0), &model.primitives[0].triangles)
}

/// Returns a file that holds `streams`, and a plain buffer view for each stream.
fn holding(streams: &[Vec<u8>]) -> (Builder, Vec<Value>) {
    let mut file = triangle();
    let views = streams.iter().map(|bytes| {
        let offset = file.binary.len();
        file.accessor("SCALAR", 5121, 0, bytes);
        json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len() })
    });
    let views = views.collect();
    (file, views)
}

pub fn meshopt(extension: &str, version: u8) -> Builder {
    let (room, encoding) = (&mut Workspace::default(), VertexEncoding::new(version, 2).unwrap());
    let (triangles, indices) = (triangles().into_flattened(), IndexEncoding::DEFAULT);
    let filtered = [
        (
            codec::encode_filter_exp(
                LEN,
                12,
                16,
                cast_slice(&positions()),
                ExpMode::Separate,
                room,
            ),
            LEN,
            12,
            "EXPONENTIAL",
        ),
        (
            codec::encode_filter_oct(LEN, 8, 12, &[0.6, 0.0, -0.8, 0.0].repeat(LEN), room),
            LEN,
            8,
            "OCTAHEDRAL",
        ),
        (codec::encode_filter_quat(1, 8, 16, &[0.0, 0.0, 1.0, 0.0], room), 1, 8, "QUATERNION"),
    ];
    let mut streams = Vec::from_iter(filtered.map(|(bytes, count, stride, filter)| {
        (
            codec::encode_vertex_buffer(&bytes.unwrap(), count, stride, encoding, room),
            count,
            stride,
            "ATTRIBUTES",
            filter,
        )
    }));
    streams.push((
        codec::encode_index_buffer(&triangles, indices, room),
        triangles.len(),
        2,
        "TRIANGLES",
        "NONE",
    ));
    streams.push((
        codec::encode_index_sequence(&triangles, indices, room),
        triangles.len(),
        4,
        "INDICES",
        "NONE",
    ));

    let (mut file, views) =
        holding(&Vec::from_iter(streams.iter().map(|it| it.0.clone().unwrap())));
    let views = views.into_iter().zip(streams).map(|(mut view, (_, count, stride, mode, filter))| {
        (view["count"], view["byteStride"]) = (json!(count), json!(stride));
        (view["mode"], view["filter"]) = (json!(mode), json!(filter));
        json!({ "buffer": 1, "byteLength": count * stride, "byteStride": stride, "extensions": { extension: view } })
    });
    file.document["bufferViews"] = views.collect();
    file.document["buffers"].as_array_mut().unwrap().push(json!({ "byteLength": 9999 }));
    file.document["accessors"] = json!([
        { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": LEN },
        { "bufferView": 1, "componentType": 5122, "type": "VEC3", "count": LEN, "normalized": true },
        { "bufferView": 2, "componentType": 5122, "type": "VEC4", "count": 1, "normalized": true },
        { "bufferView": 3, "componentType": 5123, "type": "SCALAR", "count": triangles.len() },
        { "bufferView": 4, "componentType": 5125, "type": "SCALAR", "count": triangles.len() },
    ]);
    *file.primitive() = json!({ "attributes": { "POSITION": 0, "NORMAL": 1 }, "indices": 3 });
    file.document["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "ROTATION": 2 } } });
    file.document["extensionsRequired"] = json!([extension]);
    file
}

/// A fifth of each vertex follows a joint that is 5 along X.
pub fn draco(speed: i32) -> Builder {
    let mut mesh = Mesh::new();
    mesh.set_num_points(LEN);
    for (kind, width, number, bytes) in [
        (GeometryAttributeType::Position, 3, DataType::Float32, cast_slice(&positions()).to_vec()),
        (GeometryAttributeType::Generic, 4, DataType::Uint8, [0, 1, 0, 0].repeat(LEN)),
        (GeometryAttributeType::Generic, 4, DataType::Uint8, [204, 51, 0, 0].repeat(LEN)),
    ] {
        let mut attribute = PointAttribute::new();
        attribute.init(kind, width, number, false, LEN);
        attribute.buffer_mut().write(0, &bytes);
        mesh.add_attribute(attribute);
    }
    mesh.set_num_faces(triangles().len());
    mesh.set_faces_from_flat_indices(triangles().as_flattened());
    let (mut encoder, mut options, mut stream) =
        (MeshEncoder::new(), EncoderOptions::new(), EncoderBuffer::new());
    options.set_compression_level(10 - speed);
    options.set_attribute_quantization(0, 14);
    encoder.set_mesh(mesh);
    encoder.encode(&options, &mut stream).unwrap();

    let (mut file, views) = holding(&[stream.data().to_vec()]);
    file.document["bufferViews"] = views.into();
    file.document["accessors"] = json!([
        { "componentType": 5126, "type": "VEC3", "count": LEN },
        { "componentType": 5121, "type": "VEC4", "count": LEN },
        { "componentType": 5121, "type": "VEC4", "count": LEN, "normalized": true },
        { "componentType": 5123, "type": "SCALAR", "count": 3 * triangles().len() },
    ]);
    let attributes = json!({ "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 });
    let extensions =
        json!({ "KHR_draco_mesh_compression": { "bufferView": 0, "attributes": attributes } });
    *file.primitive() = json!({ "attributes": attributes, "indices": 3, "extensions": extensions });
    file.document["nodes"] = json!([{ "mesh": 0, "skin": 0 }, { "translation": [5, 0, 0] }]);
    file.document["skins"] = json!([{ "joints": [0, 1] }]);
    file.document["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    file
}

#[test]
fn meshopt_is_decoded_in_each_mode() {
    let turned = Vec::from_iter(positions().iter().map(|it| Vec3::new(-it.x, -it.y, it.z)));
    for (extension, version) in [("EXT_meshopt_compression", 0), ("KHR_meshopt_compression", 1)] {
        let mut file = meshopt(extension, version);
        for indices in [3, 4] {
            file.primitive()["indices"] = json!(indices);
            let model = file.load().unwrap();
            assert_eq!(faces_of(&model), faces(&turned, &triangles()));
            assert_near(
                &model.primitives[0].vertices.normals,
                &[Vec3::new(0.6, 0.0, -0.8); LEN],
                1e-3,
            );
            // Its fallback is missing, which does not matter.
            file.document["extensionsRequired"] = json!([]);
        }
    }
}

#[test]
fn draco_is_decoded_by_each_method() {
    let moved = Vec::from_iter(positions().iter().map(|&it| it + Vec3::X));
    for speed in [0, 5, 10] {
        let mut file = draco(speed);
        for count in [LEN, LEN / 2] {
            file.document["accessors"][0]["count"] = json!(count);
            let model = file.load().unwrap();
            assert_eq!((faces_of(&model), model.mended), (faces(&moved, &triangles()), vec![]));
        }
        file.document["accessors"][3]["count"] = json!(30);
        assert!(file.refusal().contains("larger than its accessors say"));
    }
}

#[test]
fn no_damage_to_a_stream_causes_a_panic_or_takes_much_memory() {
    let (random, mut loaded) = (&mut fastrand::Rng::with_seed(2), 0);
    let files = [
        meshopt("EXT_meshopt_compression", 0),
        meshopt("KHR_meshopt_compression", 1),
        draco(0),
        draco(5),
        draco(10),
    ];
    for file in files {
        let whole = file.glb();
        for _ in 0..ROUNDS {
            let mut glb = whole.clone();
            for _ in 0..random.usize(1..4) {
                let byte = if random.bool() { 0xff } else { random.u8(..) };
                glb[whole.len() - 1 - random.usize(..file.binary.len())] = byte;
            }
            let counts =
                allocation_counter::measure(|| loaded += usize::from(use_if_it_loads(&glb)));
            assert!(counts.bytes_max < 32 << 20, "{counts:?}");
        }
    }
    assert!((1..4 * ROUNDS).contains(&loaded), "{loaded} loaded");
}
