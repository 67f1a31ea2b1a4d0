//! The forms that OpenSSL writes: PKCS#1, SEC1 and PKCS#8, plain or encrypted.

use openssl::bn::{BigNumContext, BigNumRef};
use openssl::ec::{EcKey, PointConversionForm};
use openssl::error::ErrorStack;
use openssl::nid::Nid;
use openssl::pkey::{Id, PKey, Private};
use openssl::rsa::Rsa;
use ssh_key::PrivateKey;
use ssh_key::encoding::Mpint;
use ssh_key::private::{EcdsaKeypair, Ed25519Keypair, KeypairData, RsaKeypair, RsaPrivateKey};
use ssh_key::public::{EcdsaPublicKey, RsaPublicKey};
use zeroize::Zeroizing;

use super::{PemBlock, Problem};

pub(super) fn read(block: &PemBlock, passphrase: &str) -> Result<PrivateKey, Problem> {
    // Checked first, or a key that has lost a line would be blamed on its passphrase.
    if block.dek_info.is_none() && !is_whole_der(&block.bytes) {
        return Err(Problem::DAMAGED);
    }
    let encrypted = block.dek_info.is_some() || block.label.starts_with("ENCRYPTED");
    // The binding panics on a NUL, which no passphrase given to OpenSSL can have held.
    let attempt = if passphrase.contains('\0') { "" } else { passphrase };
    // Given no passphrase at all, OpenSSL would ask for one on the terminal.
    match PKey::private_key_from_pem_passphrase(block.to_pem().as_bytes(), attempt.as_bytes()) {
        Ok(key) => convert(&key),
        Err(_) if !encrypted => Err(Problem::DAMAGED),
        Err(cause) if lacks_cipher(&cause) => Err(Problem::OLD_CIPHER),
        Err(_) if passphrase.is_empty() => Err(Problem::NO_PASSPHRASE),
        Err(_) => Err(Problem::WRONG_PASSPHRASE),
    }
}

pub(super) fn convert(key: &PKey<Private>) -> Result<PrivateKey, Problem> {
    let pair = match key.id() {
        Id::ED25519 => KeypairData::from(ed25519(key)?),
        Id::RSA => KeypairData::from(rsa(&key.rsa()?)?),
        Id::EC => KeypairData::from(ecdsa(&key.ec_key()?)?),
        Id::DSA => return Err(Problem::DSA),
        _ => return Err(Problem::OTHER_KIND),
    };
    Ok(pair.try_into()?)
}

fn ed25519(key: &PKey<Private>) -> Result<Ed25519Keypair, Problem> {
    let seed = Zeroizing::new(key.raw_private_key()?);
    Ok(Ed25519Keypair { public: key.raw_public_key()?.as_slice().try_into()?, private: seed.as_slice().try_into()? })
}

fn rsa(key: &Rsa<Private>) -> Result<RsaKeypair, Problem> {
    let (Some(iqmp), Some(p), Some(q)) = (key.iqmp(), key.p(), key.q()) else { return Err(Problem::DAMAGED) };
    let public = RsaPublicKey::new(mpint(key.e())?, mpint(key.n())?)?;
    let private = RsaPrivateKey::new(mpint(key.d())?, mpint(iqmp)?, mpint(p)?, mpint(q)?)?;
    Ok(RsaKeypair::new(public, private)?)
}

fn ecdsa(key: &EcKey<Private>) -> Result<EcdsaKeypair, Problem> {
    // The point's length alone would pass secp256k1 off as P-256.
    if !matches!(key.group().curve_name(), Some(Nid::X9_62_PRIME256V1 | Nid::SECP384R1 | Nid::SECP521R1)) {
        return Err(Problem::OTHER_KIND);
    }
    let point =
        key.public_key().to_bytes(key.group(), PointConversionForm::UNCOMPRESSED, &mut *BigNumContext::new()?)?;
    let scalar = key.private_key();
    Ok(match EcdsaPublicKey::from_sec1_bytes(&point)? {
        EcdsaPublicKey::NistP256(public) => EcdsaKeypair::NistP256 { public, private: padded(scalar)?.into() },
        EcdsaPublicKey::NistP384(public) => EcdsaKeypair::NistP384 { public, private: padded(scalar)?.into() },
        EcdsaPublicKey::NistP521(public) => EcdsaKeypair::NistP521 { public, private: padded(scalar)?.into() },
    })
}

fn mpint(number: &BigNumRef) -> Result<Mpint, Problem> {
    Mpint::from_bytes(&Zeroizing::new(number.to_vec())).map_err(|_| Problem::DAMAGED)
}

fn padded<const N: usize>(number: &BigNumRef) -> Result<[u8; N], Problem> {
    let bytes = Zeroizing::new(number.to_vec_padded(N as i32)?);
    bytes.as_slice().try_into().map_err(|_| Problem::DAMAGED)
}

/// Whether `bytes` is a DER sequence of the length that it states.
fn is_whole_der(bytes: &[u8]) -> bool {
    match *bytes {
        [0x30, len @ ..=0x7f, ref rest @ ..] | [0x30, 0x81, len, ref rest @ ..] => rest.len() == usize::from(len),
        [0x30, 0x82, high, low, ref rest @ ..] => rest.len() == usize::from(u16::from_be_bytes([high, low])),
        _ => false,
    }
}

/// OpenSSL 3 leaves out single DES and RC2, whatever the passphrase.
fn lacks_cipher(cause: &ErrorStack) -> bool {
    let lacks = |error: &openssl::error::Error| {
        error.library() == Some("digital envelope routines") && error.reason() == Some("unsupported")
    };
    cause.errors().iter().any(lacks)
}
