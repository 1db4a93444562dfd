//! The built-in fields are `f32`s, but a designer's 0.2 means two tenths.

/// The decimal that a designer typed, given the `f32` that it became: the shortest that fits.
///
/// ```
/// assert_eq!([0.3, 0.075, 1e20].map(enfilade_runtime::tables::decimal), [0.3, 0.075, 1e20]);
/// ```
pub fn decimal(number: f32) -> f64 {
    let exact = f64::from(number);
    if exact == 0.0 || !exact.is_finite() {
        return exact;
    }
    // Nine digits tell any two `f32`s apart. Formatting would do too, but is large and slow.
    let first_digit = libm::floor(libm::log10(exact.abs())) as i32;
    for last_digit in (first_digit - 8..=first_digit).rev() {
        let scale = libm::pow(10.0, last_digit.abs().into());
        let rounded = match last_digit {
            ..0 => libm::rint(exact * scale) / scale,
            _ => libm::rint(exact / scale) * scale,
        };
        if rounded as f32 == number {
            return rounded;
        }
    }
    exact
}

#[test]
fn it_has_the_digits_that_formatting_gives() {
    use alloc::string::ToString;

    // Every 9,973rd number from 1e-12 to 1e20.
    for number in (1e-12f32.to_bits()..1e20f32.to_bits()).step_by(9973).map(f32::from_bits) {
        let [ours, formatted] = [decimal(number), number.to_string().parse().unwrap()];
        assert_eq!(ours as f32, number);
        assert!(ours.to_string().len() <= formatted.to_string().len(), "{number}");
    }
}
