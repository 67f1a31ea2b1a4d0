//! What the commands of LaTeX and its common packages mean to a reader.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::Style;
use crate::markup::flow::Gap;

#[derive(Clone)]
pub enum Meaning {
    Symbol(&'static str),
    /// With its combining character.
    Accent(char),
    /// Styles its argument.
    Styled(Style),
    /// Styles the rest of its group.
    Declaration(Style),
    Heading(usize),
    /// A heading that runs into its paragraph.
    Label,
    /// Shows its arguments after its name, as `date: March 3`.
    Field,
    /// Shows each argument as a paragraph, as a page's header does.
    Margin,
    /// Shows nothing of its options and of so many arguments. A further one is ordinary text.
    Hides(usize),
    /// Parts two words, and hides so many arguments.
    Parts(Gap, usize),
    Paragraph,
    /// Is followed by a bare length.
    Length,
    /// Defines a macro.
    Definer,
    Item,
    /// Is read by its own name.
    Special,
}

impl Meaning {
    pub fn is_structure(&self) -> bool {
        matches!(self, Self::Heading(_) | Self::Label | Self::Styled(_) | Self::Item | Self::Special | Self::Definer)
    }
}

const MEANINGS: &[(&str, Meaning)] = &[
    ("textbf mathbf alert", Meaning::Styled(Style::Bold)),
    ("texttt path", Meaning::Styled(Style::Code)),
    ("sout st xout cancel bcancel xcancel deleted", Meaning::Styled(Style::Struck)),
    ("bf bfseries", Meaning::Declaration(Style::Bold)),
    ("tt ttfamily", Meaning::Declaration(Style::Code)),
    ("title chapter", Meaning::Heading(1)),
    ("section addsec", Meaning::Heading(2)),
    ("subsection", Meaning::Heading(3)),
    ("subsubsection frametitle minisec", Meaning::Heading(4)),
    ("paragraph subparagraph", Meaning::Label),
    ("date author institute", Meaning::Field),
    (
        "subtitle framesubtitle lhead chead rhead lfoot cfoot rfoot ihead ohead fancyhead fancyfoot fancyhf header \
         footer firstpageheader runningheader firstpagefooter runningfooter markboth markright",
        Meaning::Margin,
    ),
    (
        "emph textit textsl textsc textsf textrm textup textmd textnormal text mathrm mathit mathcal mathbb underline \
         uline ul hl mbox fbox makebox framebox textsuperscript textsubscript ensuremath makecell thead \
         shortstack it em sl sc sf rm itshape scshape sffamily rmfamily normalfont tiny scriptsize footnotesize small \
         normalsize large Large LARGE huge Huge centering raggedright noindent indent relax protect selectfont hline \
         toprule midrule bottomrule addlinespace today maketitle titlepage tableofcontents thepage pause only \
         uncover visible onslide left right makeatletter makeatother fancypagestyle AtBeginDocument global long \
         arraybackslash nopagebreak ( ) - / @ !",
        Meaning::Hides(0),
    ),
    (
        "label ref eqref pageref autoref cref Cref cite citep citet index input include documentclass usepackage \
         color textcolor colorbox cellcolor rowcolor columncolor arrayrulecolor pagestyle thispagestyle pagenumbering \
         bibliography bibliographystyle addbibresource cline hhline noalign parbox scalebox rotatebox raisebox \
         phantom hphantom vphantom newcounter stepcounter refstepcounter newlength arabic alph Alph roman Roman \
         linespread setstretch geometry hypersetup lstset setlist captionsetup tikzset graphicspath note todo \
         selectlanguage foreignlanguage ifthenelse lstinputlisting enlargethispage hyperlink hypertarget \
         fontfamily newpagestyle column SetCell hyphenation",
        Meaning::Hides(1),
    ),
    (
        "setlength addtolength setcounter addtocounter rule resizebox fcolorbox fontsize newtheorem newcolumntype \
         DeclareMathOperator numberwithin settowidth inputminted setbeamercolor setbeamerfont setbeamertemplate",
        Meaning::Hides(2),
    ),
    ("definecolor addcontentsline rowcolors specialrule", Meaning::Hides(3)),
    ("quad qquad enspace thinspace space and , ; : >", Meaning::Parts(Gap::Space, 0)),
    ("hspace", Meaning::Parts(Gap::Space, 1)),
    ("hfill hfil dotfill hrulefill", Meaning::Parts(Gap::Wrap, 0)),
    ("newline linebreak centerline", Meaning::Parts(Gap::Break, 0)),
    ("vspace", Meaning::Parts(Gap::Wrap, 1)),
    ("par newpage clearpage pagebreak bigskip medskip smallskip vfill hrule", Meaning::Paragraph),
    (
        "vskip hskip kern parindent parskip itemsep topsep parsep baselineskip tabcolsep textwidth textheight \
         topmargin oddsidemargin evensidemargin headheight headsep leftmargin leftskip hangindent",
        Meaning::Length,
    ),
    (
        "newcommand renewcommand providecommand DeclareRobustCommand NewDocumentCommand def gdef edef xdef let \
         newenvironment renewenvironment",
        Meaning::Definer,
    ),
    ("item bibitem question part subpart", Meaning::Item),
    (
        "\\ tabularnewline [ ] href url includegraphics includepdf multicolumn multirow cmidrule caption footnote \
         thanks frac nth xspace kill endfirsthead endhead endfoot endlastfoot excludecomment texorpdfstring \
         hbox vbox",
        Meaning::Special,
    ),
];

/// Names and what they print, in pairs.
const SYMBOLS: &str = "% % & & # # $ $ _ _ { { } } ss ß ae æ AE Æ oe œ OE Œ o ø O Ø aa å AA Å l ł L Ł i i j j S § P ¶ \
    ldots … dots … cdots … textendash – textemdash — textbackslash \\ textasciitilde ~ textbar | textless < \
    textgreater > textunderscore _ slash / textbullet • bullet • textdegree ° euro € pounds £ copyright © dag † \
    checkmark ✓ glqq „ grqq “ og « fg » ier er ieme e LaTeX LaTeX TeX TeX times × cdot · pm ± le ≤ leq ≤ ge ≥ geq ≥ \
    ne ≠ neq ≠ approx ≈ sim ~ to → rightarrow → Rightarrow ⇒ leftarrow ← infty ∞ in ∈ sum ∑ int ∫ sqrt √ partial ∂ \
    log log ln ln exp exp sin sin cos cos min min max max alpha α beta β gamma γ delta δ Delta Δ epsilon ε theta θ \
    Theta Θ lambda λ mu μ pi π rho ρ sigma σ Sigma Σ tau τ phi φ omega ω Omega Ω";

const ACCENTS: &[(&str, char)] = &[
    ("`", '\u{300}'),
    ("'", '\u{301}'),
    ("^", '\u{302}'),
    ("~", '\u{303}'),
    ("=", '\u{304}'),
    ("u", '\u{306}'),
    (".", '\u{307}'),
    ("\"", '\u{308}'),
    ("r", '\u{30a}'),
    ("H", '\u{30b}'),
    ("v", '\u{30c}'),
    ("c", '\u{327}'),
    ("k", '\u{328}'),
];

pub fn meaning(name: &str) -> Option<&'static Meaning> {
    static BY_NAME: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| {
        let mut all = HashMap::from([(" ", Meaning::Parts(Gap::Space, 0))]);
        for (names, meaning) in MEANINGS {
            all.extend(names.split(' ').map(|name| (name, meaning.clone())));
        }
        let symbols: Vec<_> = SYMBOLS.split(' ').collect();
        all.extend(symbols.chunks_exact(2).map(|pair| (pair[0], Meaning::Symbol(pair[1]))));
        all.extend(ACCENTS.iter().map(|&(name, accent)| (name, Meaning::Accent(accent))));
        all
    });
    BY_NAME.get(name)
}
