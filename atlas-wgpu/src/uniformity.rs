//! WebGPU's rule that a derivative is taken only where neighbouring pixels all take it.
//!
//! Browsers enforce it, and naga does not. All that a material reads is private to its pixel, so this
//! counts every branch and loop as one at which pixels may part, even if its condition is constant.

use naga::diagnostic_filter::{
    FilterableTriggeringRule, Severity, StandardFilterableTriggeringRule,
};
use naga::{Block, Expression, Function, Module, SampleLevel, Span, Statement};

pub(crate) const MESSAGE: &str = "WebGPU takes derivatives only in uniform control flow; move this \
    out of any branch or loop, and before any early return, or start the text with \
    `diagnostic(off, derivative_uniformity);`";

/// Fails with the first derivative, or call of a function with one, that some pixels may skip.
pub(crate) fn check(module: &Module) -> Result<(), Span> {
    // A function comes after all those that it calls.
    let mut takes_derivative = Vec::new();
    for (_, function) in module.functions.iter() {
        let mut walk = Walk {
            function,
            callees: &takes_derivative,
            has_derivative: false,
            may_have_returned: false,
        };
        if is_enforced(module, function) {
            walk.block(&function.body, false)?;
        }
        takes_derivative.push(walk.has_derivative);
    }
    Ok(())
}

/// Whether the innermost `diagnostic` about derivatives, if there is one, leaves them an error.
fn is_enforced(module: &Module, function: &Function) -> bool {
    let rule =
        FilterableTriggeringRule::Standard(StandardFilterableTriggeringRule::DerivativeUniformity);
    let filters = &module.diagnostic_filters;
    std::iter::successors(function.diagnostic_filter_leaf, |&node| filters[node].parent)
        .map(|node| &filters[node].inner)
        .find(|filter| filter.triggering_rule == rule)
        .is_none_or(|filter| filter.new_severity == Severity::Error)
}

struct Walk<'a> {
    function: &'a Function,
    /// Whether each earlier function takes a derivative.
    callees: &'a [bool],
    has_derivative: bool,
    may_have_returned: bool,
}

impl Walk<'_> {
    fn block(&mut self, block: &Block, is_branch: bool) -> Result<(), Span> {
        let expressions = &self.function.expressions;
        for (statement, &span) in block.span_iter() {
            match statement {
                Statement::Emit(range) => {
                    if let Some(found) = range.clone().find(|&it| is_derivative(&expressions[it])) {
                        self.derivative(expressions.get_span(found), is_branch)?;
                    }
                }
                Statement::Call { function, .. } if self.callees[function.index()] => {
                    self.derivative(span, is_branch)?;
                }
                Statement::Block(inner) => self.block(inner, is_branch)?,
                Statement::If { accept: first, reject: second, .. }
                | Statement::Loop { body: first, continuing: second, .. } => {
                    self.block(first, true)?;
                    self.block(second, true)?;
                }
                Statement::Switch { cases, .. } => {
                    cases.iter().try_for_each(|case| self.block(&case.body, true))?;
                }
                Statement::Return { .. } => self.may_have_returned = true,
                _ => {}
            }
        }
        Ok(())
    }

    fn derivative(&mut self, span: Span, is_branch: bool) -> Result<(), Span> {
        self.has_derivative = true;
        if is_branch || self.may_have_returned { Err(span) } else { Ok(()) }
    }
}

fn is_derivative(expression: &Expression) -> bool {
    matches!(
        expression,
        Expression::Derivative { .. }
            | Expression::ImageSample { level: SampleLevel::Auto | SampleLevel::Bias(_), .. }
    )
}
