//! Finds the questions to the host whose answers could not have mattered, because another clause
//! of the same filter, condition or `or` settled it without asking any.

use crate::{host, rewrite};
use cloudformation_guard_lang::{RecordType, Status};
use std::ops::Range;

#[derive(Default)]
pub struct Irrelevant {
    /// Ranges in the host's count of open questions.
    pub found: Vec<Range<u32>>,
    open: Vec<Frame>,
}

#[derive(Default)]
struct Frame {
    asked_before: u32,
    /// What the checks directly inside this record asked.
    asked: Vec<Range<u32>>,
    surely_fails: bool,
    surely_passes: bool,
}

impl Irrelevant {
    pub fn start(&mut self) {
        self.open.push(Frame { asked_before: host::asked(), ..Default::default() });
    }

    pub fn end(&mut self, record: &RecordType) {
        let Some(frame) = self.open.pop() else { return };
        let (settled, clause) = match record {
            RecordType::RuleCheck(rule) if rule.name.starts_with(rewrite::FILTER) => (frame.surely_fails, None),
            RecordType::RuleCondition(_) | RecordType::WhenCondition(_) | RecordType::TypeCondition(_) => {
                (frame.surely_fails, None)
            }
            RecordType::Disjunction(block) => (frame.surely_passes, Some(block.status)),
            RecordType::RuleCheck(rule) => (false, Some(rule.status)),
            RecordType::BlockGuardCheck(block) | RecordType::WhenCheck(block) => (false, Some(block.status)),
            _ => (false, None),
        };
        if settled {
            self.found.extend(frame.asked);
        }
        let (Some(parent), Some(status)) = (self.open.last_mut(), clause) else { return };
        let asked = frame.asked_before..host::asked();
        if asked.is_empty() {
            parent.surely_fails |= status == Status::FAIL;
            parent.surely_passes |= status == Status::PASS;
        } else if matches!(record, RecordType::RuleCheck(rule) if rule.name == rewrite::CHECK) {
            // Anything larger may have filled a variable that outlives it.
            parent.asked.push(asked);
        }
    }
}
