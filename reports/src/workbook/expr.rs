//! A formula together with its value, so that what a viewer shows is what a spreadsheet would work out.

use std::{
    iter::Sum,
    ops::{Add, Div, Mul, Range, Sub},
};

use rust_xlsxwriter::utility::row_col_to_cell;

/// A sum is first rounded to this many places, so that binary fractions do not tip a half the wrong way.
const EXACT_PLACES: i32 = 6;

/// How tightly an expression binds, which decides where it needs brackets.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Precedence {
    Sum,
    Product,
    Atom,
}

#[derive(Clone, Debug)]
pub struct Expr {
    text: String,
    precedence: Precedence,
    pub value: f64,
}

impl Expr {
    fn atom(text: String, value: f64) -> Self {
        Self { text, precedence: Precedence::Atom, value }
    }

    pub fn whole(number: u32) -> Self {
        Self::atom(number.to_string(), number.into())
    }

    /// `sheet` is one word.
    pub fn cell(sheet: &str, row: u32, column: u16, value: f64) -> Self {
        Self::atom(format!("{sheet}!{}", row_col_to_cell(row, column)), value)
    }

    /// The sum of some cells of one row, which hold these values.
    pub fn sum_across(sheet: &str, row: u32, columns: Range<u16>, values: &[f64]) -> Self {
        if columns.is_empty() {
            return Self::whole(0);
        }
        let [first, last] = [columns.start, columns.end - 1].map(|column| row_col_to_cell(row, column));
        Self::atom(format!("SUM({sheet}!{first}:{last})"), values.iter().sum())
    }

    /// As it is written on this sheet, whose own cells need no prefix.
    pub fn text_on(&self, sheet: &str) -> String {
        self.text.replace(&format!("{sheet}!"), "")
    }

    pub fn max(self, other: Self) -> Self {
        Self::atom(format!("MAX({},{})", self.text, other.text), self.value.max(other.value))
    }

    pub fn min(self, other: Self) -> Self {
        Self::atom(format!("MIN({},{})", self.text, other.text), self.value.min(other.value))
    }

    pub fn at_least_zero(self) -> Self {
        Self::whole(0).max(self)
    }

    pub fn abs(self) -> Self {
        Self::atom(format!("ABS({})", self.text), self.value.abs())
    }

    /// Halves go away from zero.
    pub fn round(self, places: i32) -> Self {
        let value = self.shifted(places).round() / 10_f64.powi(places);
        Self::atom(format!("ROUND(ROUND({},{EXACT_PLACES}),{places})", self.text), value)
    }

    /// To a whole number. It is not negative.
    pub fn round_up(self) -> Self {
        Self::atom(format!("ROUNDUP(ROUND({},{EXACT_PLACES}),0)", self.text), self.shifted(0).ceil())
    }

    pub fn if_above(self, limit: Self, then: Self, otherwise: Self) -> Self {
        let value = if self.value > limit.value { then.value } else { otherwise.value };
        Self::atom(format!("IF({}>{},{},{})", self.text, limit.text, then.text, otherwise.text), value)
    }

    fn shifted(&self, places: i32) -> f64 {
        (self.value * 10_f64.powi(EXACT_PLACES)).round() / 10_f64.powi(EXACT_PLACES - places)
    }

    fn is_literal_zero(&self) -> bool {
        self.text == "0"
    }

    fn join(self, sign: char, other: Self, precedence: Precedence, value: f64) -> Self {
        let left = if self.precedence < precedence { format!("({})", self.text) } else { self.text };
        let right = if other.precedence <= precedence { format!("({})", other.text) } else { other.text };
        Self { text: format!("{left}{sign}{right}"), precedence, value }
    }
}

impl Add for Expr {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let value = self.value + other.value;
        match (self.is_literal_zero(), other.is_literal_zero()) {
            (true, _) => other,
            (_, true) => self,
            _ => self.join('+', other, Precedence::Sum, value),
        }
    }
}

impl Sub for Expr {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let value = self.value - other.value;
        if other.is_literal_zero() { self } else { self.join('-', other, Precedence::Sum, value) }
    }
}

impl Mul for Expr {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let value = self.value * other.value;
        self.join('*', other, Precedence::Product, value)
    }
}

impl Div for Expr {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let value = self.value / other.value;
        self.join('/', other, Precedence::Product, value)
    }
}

impl Sum for Expr {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::whole(0), Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(column: u16, value: f64) -> Expr {
        Expr::cell("Here", 0, column, value)
    }

    #[test]
    fn brackets_keep_the_order_in_which_the_value_was_worked_out() {
        let expr = (cell(0, 9.0) - (cell(1, 4.0) - cell(2, 1.0))) / (cell(3, 2.0) * cell(4, 3.0));
        assert_eq!((expr.text_on("Here").as_str(), expr.value), ("(A1-(B1-C1))/(D1*E1)", 1.0));
        assert_eq!((cell(0, 1.0) + Expr::whole(0)).text_on("There"), "Here!A1");
    }

    #[test]
    fn half_a_cent_goes_up_though_its_binary_fraction_is_below_it() {
        assert_eq!(cell(0, 1.005).round(2).value, 1.01);
        assert_eq!(cell(0, -1.005).round(2).value, -1.01);
        assert_eq!((cell(0, 100.0) * cell(1, 1.1)).round_up().value, 110.0);
    }
}
