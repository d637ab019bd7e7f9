//! What the user says of a record's fields.

use std::fmt;

/// What a field holds, for [`Reader::field`](crate::Reader::field).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The size.
    N,
    /// What pairs an answer with its puzzle.
    Id,
    /// The given queens.
    Placed,
    /// The blocked squares.
    Blocked,
    /// A whole puzzle, in any format.
    Puzzle,
}

impl Role {
    /// Every role.
    pub const ALL: &[Self] = &[Self::N, Self::Id, Self::Placed, Self::Blocked, Self::Puzzle];

    /// The name of the field that has this role unless another is named.
    pub const fn name(self) -> &'static str {
        match self {
            Self::N => "n",
            Self::Id => "id",
            Self::Placed => "placed",
            Self::Blocked => "blocked",
            Self::Puzzle => "puzzle",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Roles {
    pub(in crate::read) column: Option<String>,
    pub(in crate::read) named: Vec<(Role, String)>,
    pub(in crate::read) ignored: Vec<String>,
}

impl Roles {
    /// A name as the user gives it, with `a[0]` as `a.0`.
    pub(in crate::read) fn path(name: &str) -> String {
        let is_index =
            |part: &str| part.split_once(']').is_some_and(|(index, _)| index.parse::<i32>().is_ok());
        match name.contains('[') && name.split('[').skip(1).all(is_index) && !name.contains(' ') {
            true => name.replace('[', ".").replace(']', ""),
            false => name.trim().to_owned(),
        }
    }

    pub(super) fn of(&self, role: Role) -> impl Iterator<Item = &str> {
        self.named.iter().filter(move |named| named.0 == role).map(|named| named.1.as_str())
    }

    /// Whether the user has said what the field at this path is, or that it is nothing.
    pub(super) fn covers(&self, path: &str) -> bool {
        self.all().any(|known| is_same_path(known, path))
    }

    /// Whether the user has named something inside the field at this path.
    pub(super) fn reaches_into(&self, path: &str) -> bool {
        self.all().any(|known| super::value::after_name(known, path).is_some())
    }

    fn all(&self) -> impl Iterator<Item = &str> {
        self.named.iter().map(|named| &named.1).chain(&self.ignored).chain(&self.column).map(String::as_str)
    }
}

/// `path` has no indices, so it stands for every item of a list.
fn is_same_path(known: &str, path: &str) -> bool {
    let names = known.split('.').filter(|part| part.parse::<isize>().is_err()).map(str::to_lowercase);
    super::value::after_name(known, path) == Some("")
        || known.contains('.') && names.eq(path.split('.').map(str::to_lowercase))
}
