//! Pictures, charts and SmartArt: a placeholder, with whatever words they have.

use itertools::Itertools;
use lectern_types::one_line;

use super::package::{Package, Part};
use super::xml::Element;
use crate::parts::placeholder;

/// How many values of a chart's series are written out.
const MOST_POINTS: usize = 24;

/// The placeholder for a picture, chart or diagram. `None` for a mere shape.
pub fn described(package: &Package<'_>, part: &Part<'_>, graphic: Element<'_>) -> Option<String> {
    let referred = |element, attribute| package.part(part.target(element, attribute)?).ok();
    if let Some(chart) = graphic.find("chart") {
        return Some(placeholder("Chart", &referred(chart, "id").map(|part| charted(part.root())).unwrap_or_default()));
    }
    if let Some(diagram) = graphic.find("relIds") {
        let data = referred(diagram, "dm").unwrap_or_default();
        return Some(placeholder("Diagram", &listed(data.root().outermost("pt").into_iter().map(Element::words))));
    }
    let properties = graphic.find("docPr").or_else(|| graphic.find("cNvPr"));
    let description = properties.and_then(|properties| properties.attribute("descr")).unwrap_or("");
    let is_picture = ["blip", "imagedata", "oleObj"].iter().any(|name| graphic.find(name).is_some());
    // Office adds a paragraph to say that it made the description up, and some programs store the picture here.
    let description = description.split("\n\n").next().filter(|text| !text.starts_with("data:")).unwrap_or("");
    is_picture.then(|| placeholder("Image", description))
}

fn charted(chart: Element<'_>) -> String {
    let series = chart.outermost("ser").into_iter().map(|series| {
        let values =
            |name| series.at(name).iter().flat_map(|data| data.outermost("v")).map(Element::text).collect_vec();
        let labels = values("cat");
        let points = match values("val") {
            numbers if numbers.len() > MOST_POINTS => format!("{} values", numbers.len()),
            numbers if numbers.len() != labels.len() => numbers.join(", "),
            numbers => labels.iter().zip(numbers).map(|(label, number)| format!("{label} {number}")).join(", "),
        };
        let name = values("tx").first().copied().unwrap_or("");
        if points.is_empty() { name.to_owned() } else { format!("{name} ({points})") }
    });
    listed(chart.outermost("title").into_iter().map(Element::words).chain(series))
}

fn listed(texts: impl Iterator<Item = String>) -> String {
    texts.map(|text| one_line(&text)).filter(|text| !text.is_empty()).join("; ")
}
