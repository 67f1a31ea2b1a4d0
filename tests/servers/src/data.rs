/// Text that neither compresses well nor resembles that of another seed: a line of 16 hex digits for each word.
pub fn noise(seed: u64, words: u64) -> String {
    let word = |at: u64| {
        let mixed = (seed << 32 | at).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        format!("{:016x}\n", (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9))
    };
    (0..words).map(word).collect()
}
