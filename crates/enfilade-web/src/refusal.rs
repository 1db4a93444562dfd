//! Why a page cannot show or do something.

/// It displays as a clause for the designer, such as "there is no such encounter".
pub type Refusal = Box<dyn std::error::Error + Send + Sync>;
