//! The CRC-32 of zip and PNG, sixteen bytes at a time.

const STRIDE: usize = 16;

/// `SHIFTED[n][b]` is what byte `b` adds to the remainder when `n` more bytes follow it.
static SHIFTED: [[u32; 256]; STRIDE] = {
    let mut tables = [[0; 256]; STRIDE];
    let mut byte = 0;
    while byte < 256 {
        let mut remainder = byte as u32;
        let mut bit = 0;
        while bit < 8 * STRIDE {
            remainder = (remainder >> 1) ^ ((remainder & 1) * 0xEDB8_8320);
            tables[bit / 8][byte] = remainder;
            bit += 1;
        }
        byte += 1;
    }
    tables
};

/// The checksum of several parts laid end to end.
pub(crate) fn crc32(parts: &[&[u8]]) -> u32 {
    let mut remainder = u32::MAX;
    for part in parts {
        let (strides, tail) = part.as_chunks::<STRIDE>();
        for stride in strides {
            let bytes = (u128::from_le_bytes(*stride) ^ u128::from(remainder)).to_le_bytes();
            // The first four bytes wait for the previous stride, so they go last.
            let shifted = bytes.iter().rev().zip(&SHIFTED);
            remainder = shifted.fold(0, |sum, (&byte, table)| sum ^ table[usize::from(byte)]);
        }
        for &byte in tail {
            remainder = (remainder >> 8) ^ SHIFTED[0][usize::from(remainder as u8 ^ byte)];
        }
    }
    !remainder
}

#[cfg(test)]
mod tests {
    use super::crc32;

    #[test]
    fn gives_the_published_check_values() {
        assert_eq!(crc32(&[b"123456789"]), 0xCBF4_3926);
        assert_eq!(crc32(&[b"The", b" quick brown fox jumps over the lazy dog"]), 0x414F_A339);
    }
}
