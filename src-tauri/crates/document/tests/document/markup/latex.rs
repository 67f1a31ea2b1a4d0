use lectern_document::Syntax;

use super::{assert_lines, shown};

#[track_caller]
fn check(source: &str, expected: &[&str]) {
    assert_eq!(shown(Syntax::Latex, source), expected);
}

#[test]
fn the_title_and_sections_are_headings() {
    check(
        r"\documentclass[11pt]{article}\usepackage[margin=1in]{geometry}\title{Homework 2}\date{\today}
          \begin{document}\maketitle\section*{Rules}\label{r} One
          two.

          \subsection[x]{Late} \paragraph{Due} May 2\end{document} notes",
        &["# Homework 2", "## Rules", "One two.", "### Late", "bold(Due): May 2"],
    );
}

#[test]
fn what_a_preamble_says_is_kept() {
    check(
        r"\lhead{Due \due}\date{May 1}\duedate{March 3}\homework{2}{May 9}\usetikzlibrary{calc}\foo{a=1}
          \renewcommand{\arraystretch}{1.5}\newcommand{\due}{May 2}\begin{document}\points{10}\maketitle\end{document}",
        &["Due May 2", "date: May 1", "duedate: March 3", "homework: 2, May 9", "points: 10"],
    );
}

#[test]
fn a_value_for_another_files_header_is_kept_and_an_unused_one_is_not() {
    check(r"\def\duedate{May 2}\def\R{\mathbb{R}}\input{header}\begin{document}\end{document}", &["duedate: May 2"]);
    check(r"\def\duedate{May 2}\begin{document}\end{document}", &[]);
}

#[test]
fn lists_nest_and_descriptions_have_labels() {
    check(
        r"\begin{enumerate}[(a)]\itemsep 0pt \item A \begin{description}\item[Due] May 2\end{description} more
          \item[b)] B\end{enumerate} End",
        &["- A", "  - bold(Due): May 2", "  more", "- B", "End"],
    );
}

#[test]
fn styles_links_and_pictures_are_spans() {
    check(
        r"\textbf{Due} \sout{May 2} {\bf May \emph{3}} \href{http://a.org/~b%20c#d}{site} \url{http://a.org/a\_b}
          \verb|%x| \includegraphics[width=3cm]{plan.png}",
        &[
            "bold(Due) struck(May 2) bold(May 3) link:http://a.org/~b%20c#d(site) link:http://a.org/a_b(http://a.org/a_b) code(%x) picture:plan.png()",
        ],
    );
}

#[test]
fn accents_dashes_and_ordinals_read_as_printed() {
    check(
        r#"M\"arz f\'{e}vrier mar\c co d\'{\i}a Stra\ss e, May~3$^{rd}$--5\textsuperscript{th}, \nth{22}, 10\%\\[2pt] $2^{8}$"#,
        &["März février março día Straße, May 3rd–5th, 22nd, 10%⏎2^8"],
    );
}

#[test]
fn comments_and_false_branches_are_left_out() {
    check("a % May 1\nb\\iffalse c \\ifx\\p\\q d\\fi\\else{} e\\fi\n\\begin{comment}\nf\n\\end{comment}", &["a b e"]);
    check(r"\newif\ifkey \ifkey a\else b\fi \keytrue \ifkey c\else d\fi \def\n{0} \ifnum\n=1 e\fi", &["b c"]);
}

#[test]
fn verbatim_text_is_code() {
    check("\\begin{lstlisting}[language=C]\n% a {\n  \\b\n\\end{lstlisting}\nc", &["code % a {⏎  \\b", "c"]);
}

#[test]
fn the_documents_own_macros_are_expanded() {
    check(
        r"\newcommand{\hw}[2][noon]{HW #2 at #1}\def\p#1{(#1)}\hw{1}, \hw[9]{2} \p x",
        &["HW 1 at noon, HW 2 at 9 (x)"],
    );
    check(r"\newenvironment{tight}{\begin{itemize}}{\end{itemize}}\begin{tight}\item a\end{tight}b", &["- a", "b"]);
    check(r"\renewcommand{\section}{\@startsection{x}}\section{A}", &["## A"]);
}

#[test]
fn an_unknown_commands_arguments_are_text() {
    check(r"\important{}{Due} \lecture[size=2]{1}{May 2} \textcolor{red}{now}\vspace{1cm}", &["Due 1, May 2 now"]);
}

#[test]
fn a_table_has_empty_and_merged_cells() {
    check(
        r"\begin{tabularx}{\textwidth}{|l|X|p{2cm}|}\hline \bf Week & Date & Due \\ \hline
          \multirow{2}{*}{1} & May 2 & \\ \cline{2-3} & May 4 & \makecell{Lab\\Quiz} \\
          \multicolumn{2}{c}{Break} & \begin{tabular}{c}a\\b\end{tabular} \\
          & x & \\ \multirow{-2}{*}{2} & y & Q\&A \\ \hline\end{tabularx}",
        &["|bold(Week)|Date|Due|", "|1v|May 2||", "|May 4|Lab⏎Quiz|", "|Break>|a⏎b|", "|2v|x||", "|y|Q&A|"],
    );
}

#[test]
fn a_long_table_has_its_head_once() {
    check(
        r"\begin{longtable}{ll}\caption{Plan}\\ A & B\\ \endfirsthead A & B\\ \endhead more & \\ \endfoot 1 & 2\end{longtable}",
        &["Plan", "|A|B|", "|1|2|"],
    );
}

#[test]
fn a_frames_title_is_a_heading() {
    check(
        r"\begin{frame}[fragile]{Plan}\begin{block}{Exam}May 2\end{block}\end{frame}
          \begin{frame}\frametitle{Next}\begin{itemize}\item<2-> a\end{itemize}\end{frame}",
        &["#### Plan", "Exam: May 2", "#### Next", "- a"],
    );
}

#[test]
fn every_piece_knows_its_line() {
    let source = "\\newcommand{\\m}[1]{L4 #1}\\date{L1}\n\\begin{document}% x\nL3\n\\m{\nL5}\n\\begin{tabular}{ll}\nL7 &\nL8\n\
        \\end{tabular}\\begin{verbatim}\nL10\n\\end{verbatim}\nL12";
    assert_lines(Syntax::Latex, source);
}

#[test]
fn setup_code_and_the_sizes_of_boxes_do_not_show() {
    check(
        r"\IfFileExists{a.sty}{\usepackage{a}}{}\patchcmd\longtable{\par}{x}{}{}\begin{document}
          \vbox{\hbox to 5.78in {Lab 1 \hfill May 2}}\end{document}",
        &["Lab 1 May 2"],
    );
}

#[test]
fn tabbing_is_a_table() {
    check(r"\begin{tabbing}xx \= y \kill May 2 \> Lab\\ \> Quiz\end{tabbing}", &["|May 2|Lab|", "||Quiz|"]);
}
