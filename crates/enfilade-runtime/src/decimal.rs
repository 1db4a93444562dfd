//! The tables hold `f32`s, but a designer's 0.2 means two tenths.

/// The decimal that a designer typed, given the `f32` that it became: the shortest that fits.
pub(crate) fn decimal(number: f32) -> f64 {
    let exact = f64::from(number);
    let scales = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8];
    let mut candidates = scales.into_iter().map(|scale| libm::round(exact * scale) / scale);
    candidates.find(|&candidate| candidate as f32 == number).unwrap_or(exact)
}
