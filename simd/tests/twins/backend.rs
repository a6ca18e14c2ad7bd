use swathe_simd::Backend;
use swathe_simd::shared::Dispatcher;

#[test]
fn names_read_back() {
    for &backend in Backend::ALL {
        assert_eq!(backend.to_string().parse(), Ok(backend));
    }
    assert_eq!("AVX-512".parse(), Ok(Backend::Avx512));
    assert!("avx".parse::<Backend>().is_err());
    assert!("".parse::<Backend>().is_err());
}

#[test]
fn detection_takes_the_widest() {
    assert_eq!(Some(Dispatcher::detect().backend()), Backend::available().last());
}

#[test]
fn a_missing_backend_is_an_error_that_names_it() {
    let missing: Vec<_> = Backend::ALL.iter().filter(|backend| !backend.is_available()).collect();
    assert!(!missing.is_empty(), "no CPU has both NEON and SSE2");
    for &backend in missing {
        let error = Dispatcher::new(backend).unwrap_err();
        assert!(error.to_string().contains(&format!("lacks the {backend} backend")));
    }
}
