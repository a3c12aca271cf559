//! DIMACS CNF, and WCNF with a header or in the form of 2022.
//!
//! A clause is its literals and a closing 0. In WCNF it starts with its weight. A *hard* clause
//! must hold, and a *soft* one adds its weight to the objective where it does.
//!
//! Helper variables are numbered afresh, so that a huge number costs no memory. A comment
//! `c name NAME` names the next clause, and `c NUMBER NAME` a variable.

use rustc_hash::FxHashMap;

use super::expected::Expected;
use super::numbering::{decision_numbers, naming};
use crate::base::error::Error;
use crate::base::text::{counted, quoted};
use crate::formula::{Cnf, Counter, Lit};

const HOW_A_CNF_STARTS: &str = "a CNF starts with `p cnf VARIABLES CLAUSES`";

pub(super) fn read(text: &str, expected: &Expected) -> Result<Cnf, Error> {
    let mut reader = Reader::new(text, expected)?;
    let mut lines = (1..).zip(text.lines().map(str::trim));
    // The files of SATLIB end in a line of `%` and a line of `0`.
    for (line, text) in lines.by_ref().take_while(|&(_, text)| text != "%") {
        if reader.cnf.check().is_err() {
            return Ok(reader.cnf);
        }
        reader.read_line(text, line)?;
    }
    for (line, text) in lines {
        if !matches!(text, "" | "0") && !text.starts_with('c') {
            return Err(Error::at(line, "expected no clause after `%`"));
        }
    }
    reader.finish()
}

#[derive(Clone, Copy)]
struct Header {
    line: usize,
    variables: u64,
    clauses: usize,
    /// In WCNF, the weight from which a clause is hard. A plain CNF has none.
    top: Option<u64>,
}

impl Header {
    fn parse(words: &[&str], line: usize) -> Option<Self> {
        let ["p", kind, variables, clauses, rest @ ..] = words else {
            return None;
        };
        let top = match (*kind, rest) {
            ("cnf", []) => None,
            ("wcnf", []) => Some(u64::MAX),
            ("wcnf", [top]) => Some(top.parse().ok()?),
            _ => return None,
        };
        Some(Self {
            line,
            variables: variables.parse().ok()?,
            clauses: clauses.parse().ok()?,
            top,
        })
    }
}

#[derive(Clone, Copy)]
enum Weight {
    Hard,
    Soft(u64),
}

struct Clause {
    line: usize,
    weight: Weight,
    lits: Vec<Lit>,
}

impl Clause {
    fn starting_on(line: usize, weight: Weight) -> Self {
        Self {
            line,
            weight,
            lits: Vec::new(),
        }
    }
}

struct SoftClause {
    line: usize,
    weight: u64,
    lits: Vec<Lit>,
}

struct Reader<'a> {
    cnf: Cnf,
    has_objective: bool,
    header: Option<Header>,
    /// By their numbers in the file.
    variables: FxHashMap<u64, Lit>,
    variable_names: FxHashMap<u64, &'a str>,
    next_clause_name: &'a str,
    /// The clause whose closing 0 has not been read yet.
    open: Option<Clause>,
    /// Hard clauses go straight into the formula, and these follow them at the end.
    soft: Vec<SoftClause>,
    hard_count: usize,
}

impl<'a> Reader<'a> {
    fn new(text: &str, expected: &Expected) -> Result<Self, Error> {
        let backend = expected.backend;
        let cnf = Cnf::new(
            expected.decisions.len(),
            Counter::Adder,
            backend.budget.clone(),
        )
        .keeping_names(backend.keeps_names);
        let numbers = decision_numbers(text, expected)?;
        Ok(Self {
            variables: numbers.into_iter().zip(cnf.decisions()).collect(),
            cnf,
            has_objective: expected.has_objective,
            header: None,
            variable_names: FxHashMap::default(),
            next_clause_name: "",
            open: None,
            soft: Vec::new(),
            hard_count: 0,
        })
    }

    fn clause_count(&self) -> usize {
        self.hard_count + self.soft.len()
    }

    fn read_line(&mut self, text: &'a str, line: usize) -> Result<(), Error> {
        if text.starts_with('p') {
            return self.read_header(text, line);
        }
        if text.starts_with('c') {
            self.read_comment(text);
            return Ok(());
        }
        // Only the header of a plain CNF says that clauses have no weights.
        let is_weighted = self.header.is_none_or(|header| header.top.is_some());
        for word in text.split_whitespace() {
            match self.open.take() {
                Some(clause) => self.continue_clause(clause, word, line)?,
                None if is_weighted => {
                    self.open = Some(Clause::starting_on(line, self.weight(word, line)?));
                }
                None => {
                    self.continue_clause(Clause::starting_on(line, Weight::Hard), word, line)?
                }
            }
        }
        Ok(())
    }

    fn read_header(&mut self, text: &str, line: usize) -> Result<(), Error> {
        let words: Vec<_> = text.split_whitespace().collect();
        let header = Header::parse(&words, line);
        if header.is_none() || self.header.is_some() || self.clause_count() > 0 {
            let text = quoted(text);
            let cause =
                format!("{text} is not the one header before the clauses, such as `p cnf 4 8`");
            return Err(Error::at(line, cause));
        }
        self.header = header;
        Ok(())
    }

    fn read_comment(&mut self, text: &'a str) {
        let words: Vec<_> = text.split_whitespace().collect();
        if let ["c", "name", name] = words[..] {
            self.next_clause_name = name;
        } else if let Some((number, name)) = naming(text) {
            self.variable_names.insert(number, name);
        }
    }

    fn weight(&self, word: &str, line: usize) -> Result<Weight, Error> {
        if word == "h" {
            return Ok(Weight::Hard);
        }
        let top = self.header.and_then(|header| header.top);
        let Ok(weight) = word.parse() else {
            let word = quoted(word);
            let cause = if top.is_some() {
                format!("{word} is not a whole weight")
            } else {
                format!("{word} is not `h` or a whole weight, as WCNF has; {HOW_A_CNF_STARTS}")
            };
            return Err(Error::at(line, cause));
        };
        match top {
            Some(top) if weight >= top => Ok(Weight::Hard),
            _ => Ok(Weight::Soft(weight)),
        }
    }

    /// Takes a literal, or the closing 0.
    fn continue_clause(
        &mut self,
        mut clause: Clause,
        word: &str,
        line: usize,
    ) -> Result<(), Error> {
        let Ok(number) = word.parse::<i64>() else {
            return Err(Error::at(
                line,
                format!("{} is not a literal", quoted(word)),
            ));
        };
        if number == 0 {
            self.close(clause);
        } else {
            clause.lits.push(self.literal(number, line)?);
            self.open = Some(clause);
        }
        Ok(())
    }

    fn literal(&mut self, number: i64, line: usize) -> Result<Lit, Error> {
        if let Some(header) = self.header
            && number.unsigned_abs() > header.variables
        {
            let variables = counted(header.variables as usize, "variable");
            let cause = format!("{number} is past the {variables} of the header");
            return Err(Error::at(line, cause));
        }
        let entry = self.variables.entry(number.unsigned_abs());
        let variable = *entry.or_insert_with(|| self.cnf.variable());
        Ok(if number > 0 { variable } else { !variable })
    }

    fn close(&mut self, Clause { line, weight, lits }: Clause) {
        match weight {
            Weight::Soft(weight) => self.soft.push(SoftClause { line, weight, lits }),
            Weight::Hard => {
                let name = std::mem::take(&mut self.next_clause_name);
                self.cnf.name_constraints(|| name.to_owned());
                self.cnf.add_clause(lits);
                self.hard_count += 1;
            }
        }
    }

    fn finish(mut self) -> Result<Cnf, Error> {
        if let Some(clause) = &self.open {
            return Err(Error::at(clause.line, "the last clause does not end in 0"));
        }
        match self.header {
            Some(header) => self.require_fit(header)?,
            None => self.require_a_hard_clause()?,
        }
        for (number, &name) in &self.variable_names {
            if let Some(&variable) = self.variables.get(number) {
                self.cnf.name_variable(variable, || name.to_owned());
            }
        }
        self.cnf.name_constraints(|| "soft".to_owned());
        if self.has_objective {
            self.reward_soft_clauses()?;
        }
        Ok(self.cnf)
    }

    fn require_fit(&self, header: Header) -> Result<(), Error> {
        let found = self.clause_count();
        if header.clauses != found {
            let promised = counted(header.clauses, "clause");
            let cause = format!("the header promises {promised}, but there are {found}");
            return Err(Error::at(header.line, cause));
        }
        if self.has_objective && header.top.is_none() {
            let cause = "a plain CNF has no objective; a garden needs WCNF, LP or MPS";
            return Err(Error::at(header.line, cause));
        }
        Ok(())
    }

    /// A CNF that lacks its header reads as a WCNF whose clauses are all soft.
    fn require_a_hard_clause(&self) -> Result<(), Error> {
        if self.hard_count > 0 || self.cnf.decision_count() == 0 {
            return Ok(());
        }
        Err(match self.soft.first() {
            Some(first) => Error::at(first.line, format!("no clause is hard; {HOW_A_CNF_STARTS}")),
            None => Error::at(1, "there is no formula"),
        })
    }

    fn reward_soft_clauses(&mut self) -> Result<(), Error> {
        for clause in &self.soft {
            let Ok(weight) = u32::try_from(clause.weight) else {
                return Err(Error::at(
                    clause.line,
                    "the weight is past the limit of 2^32",
                ));
            };
            let is_broken = self.cnf.and(clause.lits.iter().map(|&lit| !lit));
            self.cnf.reward(!is_broken, weight);
        }
        Ok(())
    }
}
