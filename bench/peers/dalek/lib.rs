//! The dalek crates as C functions, for parcurve-bench. Each gives 1 for valid input and 0 for invalid.
use curve25519_dalek::{Scalar, ristretto::CompressedRistretto};
use ed25519_dalek::{Signature, Verifier, VerifyingKey, verify_batch};
use std::slice::from_raw_parts;

/// k P on ristretto255, in constant time.
#[unsafe(no_mangle)]
pub extern "C" fn dalek_ristretto_multiply(product: &mut [u8; 32], k: &[u8; 32], point: &[u8; 32]) -> i32 {
    CompressedRistretto(*point)
        .decompress()
        .map(|point| *product = (point * Scalar::from_bytes_mod_order(*k)).compress().to_bytes())
        .is_some()
        .into()
}

/// One signature of a message of 32 bytes. This is dalek's faster call: `verify_strict` does more.
#[unsafe(no_mangle)]
pub extern "C" fn dalek_verify(key: &[u8; 32], message: &[u8; 32], signature: &[u8; 64]) -> i32 {
    VerifyingKey::from_bytes(key)
        .and_then(|key| key.verify(message, &Signature::from_bytes(signature)))
        .is_ok()
        .into()
}

/// One verdict for a whole batch.
///
/// # Safety
///
/// Each pointer must lead to `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalek_verify_batch(
    keys: *const [u8; 32],
    messages: *const [u8; 32],
    signatures: *const [u8; 64],
    count: usize,
) -> i32 {
    let keys = unsafe { from_raw_parts(keys, count) };
    let messages = unsafe { from_raw_parts(messages, count) };
    let signatures = unsafe { from_raw_parts(signatures, count) };
    let messages: Vec<&[u8]> = messages.iter().map(|message| &message[..]).collect();
    let signatures: Vec<Signature> = signatures.iter().map(Signature::from_bytes).collect();
    let keys: Result<Vec<_>, _> = keys.iter().map(VerifyingKey::from_bytes).collect();
    keys.and_then(|keys| verify_batch(&messages, &signatures, &keys))
        .is_ok()
        .into()
}
