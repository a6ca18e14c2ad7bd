//! What a report says about the machine and the build.

use serde::{Deserialize, Serialize};

use crate::text;

#[derive(Serialize, Deserialize)]
pub struct Machine {
    pub cpu: String,
    pub os: String,
    pub threads: usize,
    pub memory_bytes: u64,
    pub caches: Vec<Cache>,
    /// From narrow to wide.
    pub backends: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Cache {
    pub level: u8,
    pub bytes: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Build {
    pub version: String,
    pub target: String,
    pub compiler: String,
    pub opt_level: String,
    pub cpu_features: Vec<String>,
}

impl Machine {
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let describe =
            |cache: &Cache| format!("L{} {}", cache.level, text::bytes(cache.bytes as f64));
        let caches: Vec<String> = self.caches.iter().map(describe).collect();
        vec![
            ("CPU", format!("{}, {}", self.cpu, text::count(self.threads, "thread"))),
            ("caches", if caches.is_empty() { "unknown".to_owned() } else { caches.join(", ") }),
            ("memory", text::bytes(self.memory_bytes as f64)),
            ("system", self.os.clone()),
            ("backends", self.backends.join(", ")),
        ]
    }
}

impl Build {
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let features: Vec<&str> = self.cpu_features.iter().map(String::as_str).collect();
        vec![
            ("swathe", format!("{}, opt-level {}", self.version, self.opt_level)),
            ("target", self.target.clone()),
            ("compiler", self.compiler.clone()),
            ("features", text::some_of(&features)),
        ]
    }

    /// Returns why its figures are not those of an ordinary release build, to follow "this build".
    pub fn flaws(&self) -> Vec<String> {
        let mut flaws = Vec::new();
        let raised = self.raised_features();
        if !raised.is_empty() {
            let baseline = if self.target.starts_with("aarch64") { "neon" } else { "sse2" };
            flaws.push(format!(
                "has raised CPU features ({}), which its scalar and {baseline} rows may use too",
                text::some_of(&raised)
            ));
        }
        if self.opt_level != "3" {
            flaws.push(format!("is not fully optimised (opt-level {})", self.opt_level));
        }
        flaws
    }

    /// Returns the vector extensions that the build assumes and its target does not.
    fn raised_features(&self) -> Vec<&str> {
        const VECTOR: [&str; 6] = ["sse3", "ssse3", "sse4", "avx", "fma", "sve"];
        const BASELINES: [(&str, &[&str]); 3] = [
            ("windows", &["sse3"]),
            ("apple", &["sse3", "ssse3", "sse4.1"]),
            ("android", &["sse3", "ssse3", "sse4.1", "sse4.2"]),
        ];
        let baseline = BASELINES.iter().find(|(system, _)| self.target.contains(system));
        let features = self.cpu_features.iter().map(String::as_str);
        features
            .filter(|feature| VECTOR.iter().any(|start| feature.starts_with(start)))
            .filter(|feature| baseline.is_none_or(|(_, given)| !given.contains(feature)))
            .collect()
    }
}

#[test]
fn only_features_above_the_targets_own_are_raised() {
    let raised = |target: &str, features: &str| {
        let cpu_features = features.split(',').map(str::to_owned).collect();
        let build = Build { target: target.to_owned(), cpu_features, ..crate::host::build() };
        build.raised_features().join(",")
    };
    assert_eq!(raised("x86_64-unknown-linux-gnu", "fxsr,sse,sse2"), "");
    assert_eq!(raised("x86_64-unknown-linux-gnu", "avx2,sse2,sse3"), "avx2,sse3");
    assert_eq!(raised("x86_64-pc-windows-msvc", "cmpxchg16b,sse2,sse3"), "");
    assert_eq!(raised("x86_64-apple-darwin", "sse4.1,sse4.2,ssse3"), "sse4.2");
    assert_eq!(raised("aarch64-apple-darwin", "aes,dotprod,neon"), "");
}
