//! The packets of git's protocol, each of which begins with its length in four hex digits.

const PACK_BAND: u8 = 1;
pub(crate) const FLUSH: &[u8] = b"0000";

/// The packets of a response that come before its pack, and the pack; `None` if it holds no pack.
pub(crate) fn unwrap_pack(mut body: &[u8]) -> Option<(Vec<u8>, Vec<u8>)> {
    let (mut others, mut pack) = (Vec::new(), Vec::new());
    while !body.is_empty() {
        let length = usize::from_str_radix(str::from_utf8(body.get(..4)?).ok()?, 16).ok()?;
        let (packet, rest) = body.split_at_checked(length.max(4))?;
        match &packet[4..] {
            [PACK_BAND, data @ ..] => pack.extend(data),
            _ if pack.is_empty() => others.extend(packet),
            _ => {}
        }
        body = rest;
    }
    (!pack.is_empty()).then_some((others, pack))
}

pub(crate) fn error_packet(words: &str) -> String {
    format!("{:04x}ERR {words}", words.len() + 8)
}

pub(crate) fn wrap_pack(part: &[u8]) -> Vec<u8> {
    let packet = |data: &[u8]| [format!("{:04x}", data.len() + 5).as_bytes(), &[PACK_BAND], data].concat();
    part.chunks(8192).flat_map(packet).collect()
}
