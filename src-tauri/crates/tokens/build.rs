//! Writes o200k's vocabulary and character classes as tables that are used where they lie in the program.

#[path = "src/layout.rs"]
mod layout;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use layout::{LETTER, LOWER, MARK, NUMBER, SLOTS, SPACE, Slot, UPPER};
use regex_automata::meta::Regex;

const CLASSES: [(u8, &str); 6] = [
    (UPPER, r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"),
    (LOWER, r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"),
    (LETTER, r"\p{L}"),
    (MARK, r"\p{M}"),
    (NUMBER, r"\p{N}"),
    (SPACE, r"\s"),
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/layout.rs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR.")?);
    let (slots, spellings) = vocabulary()?;
    fs::write(folder.join("slots"), slots)?;
    fs::write(folder.join("spellings"), spellings)?;
    Ok(fs::write(folder.join("classes"), classes()?)?)
}

fn vocabulary() -> Result<(Vec<u8>, Vec<u8>), Box<dyn Error>> {
    let o200k = tiktoken_rs::o200k_base()?;
    let mut slots = vec![Slot::EMPTY; SLOTS];
    let mut spellings = Vec::new();
    // The special tokens lie beyond a gap in the ranks, and are ordinary text here.
    for (rank, token) in (0..).map_while(|rank| Some((rank, o200k.decode_bytes(&[rank]).ok()?))) {
        let hash = layout::hash(&token);
        let free = layout::probes(hash).find(|&at| slots[at] == Slot::EMPTY).ok_or("The table is full.")?;
        let slot = Slot::new(rank, spellings.len(), token.len(), hash);
        spellings.extend(&token);
        if slot.rank() != rank || !slot.may_be(token.len(), hash) || spellings[slot.spelling()] != token {
            return Err(format!("Token {rank} does not fit a slot.").into());
        }
        slots[free] = slot;
    }
    Ok((slots.iter().flat_map(|slot| slot.0.to_le_bytes()).collect(), spellings))
}

/// A byte for each code point, from the Unicode tables that the reference's own pattern is matched with.
fn classes() -> Result<Vec<u8>, Box<dyn Error>> {
    let mut table = vec![0; char::MAX as usize + 1];
    let all = ('\0'..=char::MAX).collect::<String>();
    for (bit, class) in CLASSES {
        for run in Regex::new(&format!("{class}+"))?.find_iter(&all) {
            all[run.range()].chars().for_each(|c| table[c as usize] |= bit);
        }
    }
    Ok(table)
}
