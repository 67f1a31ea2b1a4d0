//! Office's formulas as LaTeX.

use itertools::Itertools;

use super::xml::Element;
use crate::symbols::{plain, script};

/// An `oMath` within a line, or an `oMathPara` on lines of its own.
pub fn formula(element: Element<'_>) -> String {
    let between = |fence: &str, formula: Element<'_>| match inside(formula).trim() {
        "" => String::new(),
        latex => format!("{fence}{latex}{fence}"),
    };
    match element.name() {
        "oMathPara" => element.all("oMath").map(|line| between("$$", line)).join("\n"),
        _ => between("$", element),
    }
}

fn inside(element: Element<'_>) -> String {
    element.children().map(latex).collect()
}

fn latex(element: Element<'_>) -> String {
    let part = |name| element.at(name).map(inside).unwrap_or_default();
    let each = |parent: Element<'_>, separator: &str| parent.all("e").map(inside).join(separator);
    let setting = |name: &str| element.value(&format!("{}Pr/{name}", element.name()));
    let scripts = || script('_', &part("sub")) + &script('^', &part("sup"));
    match element.name() {
        "t" => escaped(&plain(element.text(), "")),
        "del" | "moveFrom" => String::new(),
        "f" if setting("type") == Some("noBar") => format!("{{{} \\atop {}}}", part("num"), part("den")),
        "f" => format!("\\frac{{{}}}{{{}}}", part("num"), part("den")),
        "sSub" | "sSup" | "sSubSup" => part("e") + &scripts(),
        "sPre" => format!("{{}}{}{}", scripts(), part("e")),
        "rad" => match part("deg").as_str() {
            "" => format!("\\sqrt{{{}}}", part("e")),
            degree => format!("\\sqrt[{degree}]{{{}}}", part("e")),
        },
        "nary" => format!("{}{} {}", operator(setting("chr").unwrap_or("∫")), scripts(), part("e")),
        "d" => {
            let [open, close] = [setting("begChr").unwrap_or("("), setting("endChr").unwrap_or(")")].map(escaped);
            format!("{open}{}{close}", each(element, setting("sepChr").unwrap_or("|")))
        }
        "func" => format!("{} {}", part("fName"), part("e")),
        "limLow" => part("e") + &script('_', &part("lim")),
        "limUpp" => part("e") + &script('^', &part("lim")),
        "acc" => format!("\\{}{{{}}}", accent(setting("chr").unwrap_or("")), part("e")),
        "bar" if setting("pos") == Some("top") => format!("\\overline{{{}}}", part("e")),
        "bar" => format!("\\underline{{{}}}", part("e")),
        "eqArr" => format!("\\begin{{aligned}}{}\\end{{aligned}}", each(element, " \\\\ ")),
        "m" if element.at("mr").is_some() => {
            format!("\\begin{{matrix}}{}\\end{{matrix}}", element.all("mr").map(|row| each(row, " & ")).join(" \\\\ "))
        }
        _ => inside(element),
    }
}

fn escaped(text: &str) -> String {
    text.replace('{', "\\{").replace('}', "\\}").replace('$', "\\$")
}

fn operator(sign: &str) -> &str {
    match sign {
        "∑" => "\\sum",
        "∏" => "\\prod",
        "∫" => "\\int",
        other => other,
    }
}

fn accent(mark: &str) -> &'static str {
    match mark {
        "\u{300}" => "grave",
        "\u{301}" => "acute",
        "\u{303}" => "tilde",
        "\u{304}" | "\u{305}" | "¯" => "bar",
        "\u{306}" => "breve",
        "\u{307}" => "dot",
        "\u{308}" => "ddot",
        "\u{30c}" => "check",
        "\u{20d1}" | "\u{20d7}" => "vec",
        _ => "hat",
    }
}
