//! The harness: `twins!` runs a scalar and a lane expression over the same seeded inputs.

use std::fmt::Debug;

use bytemuck::Pod;
use swathe_simd::shared::{Dispatcher, components, components_mut};
use swathe_simd::{Backend, Lanes};

/// Entities per comparison: a multiple of every lane width.
pub const COUNT: usize = 2048;

const HOSTILE: [f32; 16] = [
    0.0,
    1.0,
    0.5,
    2.0,
    1e-45,
    1e-39,
    f32::MIN_POSITIVE,
    1e-30,
    1e-20,
    1e-7,
    1e7,
    1e19,
    1e30,
    f32::MAX,
    f32::INFINITY,
    f32::NAN,
];

/// Seeded inputs.
pub struct Random {
    state: u64,
    /// Whether this entity may have hostile values. Whole packets go without, to reach fast paths.
    hostile: bool,
}

impl Random {
    pub fn bits(&mut self) -> u32 {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.state >> 32) as u32
    }

    /// True once in `odds` draws, and only where hostile values are allowed.
    pub fn rarely(&mut self, odds: u32) -> bool {
        self.hostile && self.bits().is_multiple_of(odds)
    }

    /// An ordinary number in `low..high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 8) as f32 / (1 << 24) as f32)
    }

    /// A number in `low..high`, or now and then a hostile one.
    pub fn around(&mut self, low: f32, high: f32) -> f32 {
        if self.rarely(6) { self.extreme() } else { self.between(low, high) }
    }

    /// Any value made of floats: mostly in `-10..10`, now and then hostile in part or as a whole.
    pub fn any<T: Pod>(&mut self) -> T {
        let mut value = T::zeroed();
        let scale = if self.rarely(4) { self.extreme() } else { 1.0 };
        components_mut::<f32, T>(&mut value).fill_with(|| self.around(-10.0, 10.0) * scale);
        value
    }

    fn extreme(&mut self) -> f32 {
        match self.bits() as usize % 20 {
            index @ ..16 => HOSTILE[index] * if self.bits() >> 31 == 0 { 1.0 } else { -1.0 },
            _ => f32::from_bits(self.bits()),
        }
    }
}

/// Draws `COUNT` inputs.
pub fn draw<T>(mut input: impl FnMut(&mut Random) -> T) -> Vec<T> {
    let mut random = Random { state: 1, hostile: false };
    (0..COUNT)
        .map(|index| {
            random.hostile = index % 64 >= 16;
            input(&mut random)
        })
        .collect()
}

pub fn vector_backends() -> impl Iterator<Item = Dispatcher> {
    let backends = Backend::available().filter(|&backend| backend != Backend::Scalar);
    backends.map(|backend| Dispatcher::new(backend).unwrap())
}

/// A value, or a tuple of values, and the packet that holds one in each lane.
pub trait Twin: Copy + Debug {
    type Packet<L: Lanes>;
    fn pack<L: Lanes>(value: &dyn Fn(usize) -> Self) -> Self::Packet<L>;
    /// Whether lane `index` has these bits. All NaNs count as one.
    fn is_lane<L: Lanes>(self, packet: &Self::Packet<L>, index: usize) -> Result<(), String>;
}

pub fn same_bits<T: Pod + Debug>(expected: T, actual: T) -> Result<(), String> {
    let mut pairs = components::<f32, T>(&expected).iter().zip(components::<f32, T>(&actual));
    let same = pairs.all(|(a, b)| a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()));
    if same { Ok(()) } else { Err(format!("scalar gives {expected:?}, lanes give {actual:?}")) }
}

/// Makes a value type usable in `twins!`.
macro_rules! twin_type {
    ($value:ty => $packet:ty) => {
        impl $crate::support::Twin for $value {
            type Packet<L: swathe_simd::Lanes> = $packet;

            fn pack<L: swathe_simd::Lanes>(value: &dyn Fn(usize) -> Self) -> $packet {
                <$packet>::from_fn(value)
            }

            fn is_lane<L: swathe_simd::Lanes>(
                self,
                packet: &$packet,
                index: usize,
            ) -> Result<(), String> {
                $crate::support::same_bits(self, packet.lane(index))
            }
        }
    };
}

twin_type!(f32 => L);
twin_type!(swathe_scalar::Quat => swathe_simd::QuatxN<L>);
twin_type!(swathe_scalar::Vec2 => swathe_simd::Vec2xN<L>);
twin_type!(swathe_scalar::Vec3 => swathe_simd::Vec3xN<L>);
twin_type!(swathe_scalar::Vec4 => swathe_simd::Vec4xN<L>);
twin_type!(swathe_scalar::Mat4 => swathe_simd::Mat4xN<L>);
twin_type!(swathe_scalar::Aabb => swathe_simd::AabbxN<L>);

impl Twin for u32 {
    type Packet<L: Lanes> = L::Bits;

    fn pack<L: Lanes>(value: &dyn Fn(usize) -> Self) -> L::Bits {
        L::from_fn(|index| f32::from_bits(value(index))).to_bits()
    }

    fn is_lane<L: Lanes>(self, packet: &L::Bits, index: usize) -> Result<(), String> {
        let actual = components::<Self, _>(packet)[index];
        if self == actual {
            Ok(())
        } else {
            Err(format!("scalar gives {self:#x}, lanes give {actual:#x}"))
        }
    }
}

impl Twin for bool {
    type Packet<L: Lanes> = L::Mask;

    fn pack<L: Lanes>(value: &dyn Fn(usize) -> Self) -> L::Mask {
        let bits = (0..L::WIDTH).map(|index| u32::from(value(index)) << index).sum();
        swathe_simd::LaneMask::from_bitmask(bits)
    }

    fn is_lane<L: Lanes>(self, packet: &L::Mask, index: usize) -> Result<(), String> {
        let actual = swathe_simd::LaneMask::bitmask(*packet) >> index & 1 == 1;
        if self == actual {
            Ok(())
        } else {
            Err(format!("scalar gives {self}, lanes give {actual}"))
        }
    }
}

/// The twin of a `try_` form returns its results, and the lanes in which they count.
impl<T: Twin> Twin for Option<T> {
    type Packet<L: Lanes> = (T::Packet<L>, L::Mask);

    fn pack<L: Lanes>(_: &dyn Fn(usize) -> Self) -> Self::Packet<L> {
        unreachable!("no formula takes an Option")
    }

    fn is_lane<L: Lanes>(
        self,
        (packet, mask): &Self::Packet<L>,
        index: usize,
    ) -> Result<(), String> {
        self.is_some().is_lane::<L>(mask, index)?;
        self.map_or(Ok(()), |value| value.is_lane::<L>(packet, index))
    }
}

macro_rules! twin_tuple {
    ($($type:ident $field:tt),+) => {
        impl<$($type: Twin),+> Twin for ($($type,)+) {
            type Packet<L: Lanes> = ($($type::Packet<L>,)+);

            fn pack<L: Lanes>(value: &dyn Fn(usize) -> Self) -> Self::Packet<L> {
                ($($type::pack::<L>(&|index| value(index).$field),)+)
            }

            fn is_lane<L: Lanes>(self, packet: &Self::Packet<L>, index: usize) -> Result<(), String> {
                $(self.$field.is_lane::<L>(&packet.$field, index)?;)+
                Ok(())
            }
        }
    };
}

twin_tuple!(A 0);
twin_tuple!(A 0, B 1);
twin_tuple!(A 0, B 1, C 2);
twin_tuple!(A 0, B 1, C 2, D 3);
twin_tuple!(A 0, B 1, C 2, D 3, E 4);
twin_tuple!(A 0, B 1, C 2, D 3, E 4, F 5);

/// Asserts that two formulas agree on every backend.
///
/// `twins!(inputs, |a: Vec3, t: f32| -> Vec3 { scalar } lanes { packet })`, where `inputs` draws a
/// tuple from a [`Random`]. Leave out `lanes { .. }` where the two read the same; `math` names the
/// right module in each, and `L` the lanes. `with name: Type` passes a shared value to both.
macro_rules! twins {
    (@$width:ident $inputs:expr, $(with $shared:ident: $shared_type:ty,)? |$($arg:ident: $type:ty),+| -> $result:ty $body:block) => {
        twins!(@$width $inputs, $(with $shared: $shared_type,)? |$($arg: $type),+| -> $result $body lanes $body)
    };
    (@$width:ident $inputs:expr, $(with $shared:ident: $shared_type:ty,)? |$($arg:ident: $type:ty),+| -> $result:ty $scalar:block lanes $lanes:block) => {{
        use $crate::support::Twin;
        type Input = ($($type,)+);
        struct Check<'a> {
            cases: &'a [(Input, $result)],
            $($shared: $shared_type,)?
        }

        impl swathe_simd::shared::Task for Check<'_> {
            type Output = Result<(), String>;

            const WIDTH: swathe_simd::shared::Width = swathe_simd::shared::Width::$width;

            fn run<L: swathe_simd::Lanes>(&mut self) -> Result<(), String> {
                #[allow(unused_imports)]
                use swathe_simd::{IntLanes, LaneMask, math};
                $(let $shared = self.$shared;)?
                for cases in self.cases.chunks(L::WIDTH) {
                    let ($($arg,)+) = Input::pack::<L>(&|index| cases[index].0);
                    let packet: <$result as Twin>::Packet<L> = $lanes;
                    for (index, (input, expected)) in cases.iter().enumerate() {
                        Twin::is_lane::<L>(*expected, &packet, index).map_err(|why| format!("for {input:?}, {why}"))?;
                    }
                }
                Ok(())
            }
        }

        let inputs: Vec<Input> = $crate::support::draw($inputs);
        let scalar = |($($arg,)+): Input| -> $result {
            #[allow(unused_imports)]
            use swathe_scalar::math;
            $scalar
        };
        let cases: Vec<_> = inputs.into_iter().map(|input| (input, scalar(input))).collect();
        for dispatcher in $crate::support::vector_backends() {
            if let Err(why) = dispatcher.run(Check { cases: &cases, $($shared,)? }).unwrap() {
                panic!("{} on {}: {why}", stringify!($lanes), dispatcher.backend());
            }
        }
    }};
    ($($formulas:tt)+) => {
        twins!(@Natural $($formulas)+)
    };
}
