//! A primitive's vertices, with the flaws that viewers put up with mended.

use bytemuck::Pod;
use swathe::{MorphTarget, Vec3, Vec4, Vertices};

use crate::accessor::whole;
use crate::document::{self, Primitive};
use crate::draco::Decoded;
use crate::error::{Result, fail};
use crate::file::File;
use crate::json::Whole;

/// A weight that is less than this below zero, or a sum as far from 1, comes from rounding.
const WEIGHT_ROUNDING: f32 = 0.02;

/// All that a primitive's vertices are made from. Primitives with equal sources share their vertices.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Sources<'a> {
    pub(crate) positions: Option<Whole>,
    pub(crate) normals: Option<Whole>,
    pub(crate) tangents: Option<Whole>,
    pub(crate) influences: Vec<InfluenceSet<'a>>,
    pub(crate) targets: &'a [document::MorphTarget],
    /// The number of joints in the skin of the node that draws it.
    pub(crate) joints: Option<usize>,
}

/// The attributes `JOINTS_n` and `WEIGHTS_n`, which give each vertex four joints.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct InfluenceSet<'a> {
    n: &'a str,
    pub(crate) joints: Whole,
    pub(crate) weights: Whole,
}

impl<'a> Sources<'a> {
    pub(crate) fn new(primitive: &'a Primitive, joints: Option<usize>) -> Self {
        let attribute = |name: &str| primitive.attributes.get(name).copied();
        let sets = primitive.attributes.iter().filter(|_| joints.is_some()).filter_map(
            |(name, &joints)| {
                let n = name.0.strip_prefix("JOINTS_").filter(|n| n.len() < 10)?;
                Some(InfluenceSet { n, joints, weights: attribute(&format!("WEIGHTS_{n}"))? })
            },
        );
        let mut influences: Vec<_> = sets.collect();
        influences.sort_by_key(|set| (set.n.len(), set.n));
        Self {
            positions: attribute("POSITION"),
            normals: attribute("NORMAL"),
            tangents: attribute("TANGENT"),
            targets: &primitive.targets,
            influences,
            joints,
        }
    }
}

pub(crate) fn read(file: &File, sources: &Sources, draco: Option<&Decoded>) -> Result<Vertices> {
    let mut vertices = Vertices::default();
    // glTF says to skip a primitive with no positions.
    let Some(positions) = sources.positions else { return Ok(vertices) };
    vertices.positions = Reader { file, draco, len: 0 }.read("POSITION", positions)?;

    let reader = Reader { file, draco, len: vertices.positions.len() };
    vertices.normals = reader.for_shading("NORMAL", sources.normals)?;
    vertices.tangents = reader.for_shading("TANGENT", sources.tangents)?;
    reader.replace_non_finite("normals", &mut vertices.normals, |_, _| Vec3::Y);
    reader.replace_non_finite("tangents", &mut vertices.tangents, |vertex, tangent: Vec4| {
        let normal = vertices.normals.get(vertex).map_or(Vec3::Y, |it| it.normalize_or(Vec3::Y));
        let direction = Some(tangent.truncate()).filter(|it| it.is_finite());
        let sign = if tangent.w < 0.0 { -1.0 } else { 1.0 };
        direction.unwrap_or(normal.any_orthonormal_vector()).extend(sign)
    });

    let uncompressed = Reader { draco: None, ..reader };
    vertices.morph_targets =
        file.each("target", sources.targets, |it| uncompressed.morph_target(it))?;
    if sources.joints.is_some() {
        (vertices.joints, vertices.weights) = reader.influences(&sources.influences)?;
        reader.mend_weights(&mut vertices.weights);
    }
    Ok(vertices)
}

/// Reads the attributes of `len` vertices.
#[derive(Clone, Copy)]
struct Reader<'a, 'file> {
    file: &'a File<'file>,
    draco: Option<&'a Decoded<'a>>,
    len: usize,
}

impl Reader<'_, '_> {
    fn read<T: Pod>(self, name: &str, accessor: Whole) -> Result<Vec<T>> {
        let compressed = self.draco.and_then(|it| it.read(self.file, name, accessor));
        compressed.unwrap_or_else(|| self.file.read(accessor))
    }

    /// Reads normals or tangents. They move no vertex, so a list that does not fit is left out.
    fn for_shading<T: Pod>(self, name: &str, accessor: Option<Whole>) -> Result<Vec<T>> {
        let Some(accessor) = accessor else { return Ok(Vec::new()) };
        let stored = self.file.document.accessors.get(accessor.0);
        if stored.is_some_and(|it| it.width() != Some(size_of::<T>() / size_of::<f32>())) {
            self.file.mend(format_args!("its {name} is of the wrong type, and was left out"));
            return Ok(Vec::new());
        }
        let (values, len) = (self.read(name, accessor)?, self.len);
        if values.len() != len {
            let found = values.len();
            self.file.mend(format_args!(
                "its {name} has {found} values for {len} vertices, and was left out"
            ));
            return Ok(Vec::new());
        }
        Ok(values)
    }

    fn replace_non_finite<T: Pod>(
        self,
        what: &str,
        values: &mut [T],
        replacement: impl Fn(usize, T) -> T,
    ) {
        let mut count = 0;
        for (vertex, value) in values.iter_mut().enumerate() {
            if !bytemuck::cast_slice::<T, f32>(&[*value]).iter().all(|it| it.is_finite()) {
                (*value, count) = (replacement(vertex, *value), count + 1);
            }
        }
        if count > 0 {
            self.file
                .mend(format_args!("{what} that are not finite were replaced ({count} in all)"));
        }
    }

    fn morph_target(self, stored: &document::MorphTarget) -> Result<MorphTarget> {
        let positions = stored.positions.map(|it| self.file.read(it)).transpose()?;
        let mut target = MorphTarget::new(positions.unwrap_or_default());
        target.normals = self.for_shading("NORMAL", stored.normals)?;
        target.tangents = self.for_shading("TANGENT", stored.tangents)?;
        self.replace_non_finite("normals", &mut target.normals, |_, _| Vec3::ZERO);
        self.replace_non_finite("tangents", &mut target.tangents, |_, _| Vec3::ZERO);
        Ok(target)
    }

    /// Returns the joints and the weights of all sets, with each vertex's together.
    fn influences(self, sets: &[InfluenceSet]) -> Result<(Vec<u16>, Vec<f32>)> {
        let (len, slots) = (self.len, 4 * sets.len());
        let (mut all_joints, mut all_weights) = (vec![0; len * slots], vec![0.0; len * slots]);
        for (number, set) in sets.iter().enumerate() {
            let joints: Vec<[f32; 4]> = self.read(&format!("JOINTS_{}", set.n), set.joints)?;
            let weights: Vec<[f32; 4]> = self.read(&format!("WEIGHTS_{}", set.n), set.weights)?;
            if (joints.len(), weights.len()) != (len, len) {
                fail!(
                    "it has {len} positions, but joints for {} and weights for {}",
                    joints.len(),
                    weights.len()
                );
            }
            for (vertex, slot) in (0..len).flat_map(|vertex| (0..4).map(move |slot| (vertex, slot)))
            {
                let place = vertex * slots + 4 * number + slot;
                all_joints[place] = whole(joints[vertex][slot].into())?;
                all_weights[place] = weights[vertex][slot];
            }
        }
        Ok((all_joints, all_weights))
    }

    fn mend_weights(self, weights: &mut [f32]) {
        let mut zeroed = 0;
        for weight in
            weights.iter_mut().filter(|it| it.is_nan() || (-WEIGHT_ROUNDING..0.0).contains(*it))
        {
            (*weight, zeroed) = (0.0, zeroed + 1);
        }
        if zeroed > 0 {
            self.file.mend(format_args!(
                "weights that are NaN or just below 0 became 0 ({zeroed} in all)"
            ));
        }

        // `SkinnedMesh` does the mending of these.
        let slots = weights.len().checked_div(self.len).unwrap_or(0).max(1);
        let sums = weights.chunks(slots).map(|vertex| vertex.iter().sum::<f32>());
        let uneven = sums.filter(|sum| (sum - 1.0).abs() > WEIGHT_ROUNDING).count();
        if uneven > 0 {
            self.file
                .mend(format_args!("vertices' weights were made to add up to 1 ({uneven} in all)"));
        }
    }
}
