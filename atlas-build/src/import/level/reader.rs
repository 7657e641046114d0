//! How a level reaches other files: among those of the asset directory, and nowhere else.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::discover::files::{File, Files};
use crate::import::images::join;
use crate::import::{job, raster};
use crate::model::assets::LooseFile;
use crate::model::names;
use crate::run::cache::Key;
use crate::run::diagnostic::{Diagnostic, Diagnostics};

/// Quoting a line costs a pass over the file, and one fault often has many places.
const MOST_ERRORS: usize = 20;

pub(super) struct Library<'a> {
    pub(super) files: &'a Files,
    included: HashSet<&'a str>,
    /// The files that stay out of the atlas, in lower case.
    loose: HashSet<String>,
    projects: Vec<&'a File>,
    by_lower_case: OnceLock<HashMap<String, usize>>,
}

/// What a level has asked of another file, by that file's path.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Question {
    Presence(String),
    Size(String),
    Contents(String),
}

/// The library as one level uses it, and that level's errors.
pub(super) struct Reader<'a> {
    pub(super) library: &'a Library<'a>,
    questions: RefCell<BTreeSet<Question>>,
    errors: RefCell<Diagnostics>,
}

impl<'a> Library<'a> {
    pub(super) fn new(
        files: &'a Files,
        included: impl Iterator<Item = &'a File>,
        loose: &[LooseFile],
    ) -> Self {
        Self {
            files,
            included: included.map(|file| &*file.path).collect(),
            loose: loose.iter().map(|file| file.path.to_lowercase()).collect(),
            projects: files.iter().filter(|file| file.extension == "tiled-project").collect(),
            by_lower_case: OnceLock::new(),
        }
    }

    /// An editor on Windows or macOS finds a file in any letter case.
    pub(super) fn at(&self, path: &str) -> Option<&'a File> {
        let files: &'a [File] = self.files;
        let exact = files.binary_search_by(|file| (*file.path).cmp(path)).ok();
        let index = exact.or_else(|| {
            let index = || files.iter().map(|file| file.path.to_lowercase()).zip(0..).collect();
            self.by_lower_case.get_or_init(index).get(&path.to_lowercase()).copied()
        });
        index.map(|index| &files[index])
    }

    /// No map names its Tiled project. It is the nearest one above the map, or else the first.
    pub(super) fn project_of(&self, map: &File) -> Option<&'a File> {
        let above = self.projects.iter().filter(|it| map.path.starts_with(names::folder(&it.path)));
        let nearest = above.min_by_key(|it| usize::MAX - names::folder(&it.path).len());
        nearest.or(self.projects.first()).copied()
    }

    pub(super) fn confirms(&self, answers: &[(Question, Key)]) -> bool {
        answers.iter().all(|(question, answer)| self.answer(question) == *answer)
    }

    fn answer(&self, question: &Question) -> Key {
        match question {
            Question::Presence(path) => {
                let found =
                    self.at(path).map(|file| (&file.path, self.included.contains(&*file.path)));
                Key::of((found, self.loose.contains(&path.to_lowercase())))
            }
            Question::Size(path) => Key::of(self.at(path).and_then(|file| size(file).ok())),
            Question::Contents(path) => Key::of_job(&self.at(path)),
        }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn new(library: &'a Library<'a>) -> Self {
        Self { library, questions: RefCell::default(), errors: RefCell::default() }
    }

    /// The file that `path` names, as seen from the file at `from`.
    pub(super) fn find(&self, from: &str, path: &str) -> Result<&'a File, Diagnostic> {
        let Some(below) = resolve(from, path) else {
            return Err(Diagnostic::new(format!("`{path}` lies outside the asset directory"))
                .with_help(
                    "move it in and point the editor at it, or compile a folder that holds both",
                ));
        };
        let found = self.library.at(&below);
        let missing = Diagnostic::new(format!("cannot find `{below}`"));
        self.questions.borrow_mut().insert(Question::Presence(below));
        found.ok_or_else(|| {
            missing
                .with_help("put it there, or point the editor at it; one that `ignore` or `files` names is never read")
        })
    }

    pub(super) fn bytes(&self, file: &'a File) -> Result<&'a [u8], Diagnostic> {
        self.questions.borrow_mut().insert(Question::Contents(file.path.clone()));
        file.bytes()
    }

    /// That of an image, as it is now.
    pub(super) fn size(&self, file: &File) -> Result<[u32; 2], Diagnostic> {
        self.questions.borrow_mut().insert(Question::Size(file.path.clone()));
        size(file)
    }

    /// Whether `files` names it. Ask [`Self::find`] first.
    pub(super) fn is_loose(&self, from: &str, path: &str) -> bool {
        resolve(from, path).is_some_and(|path| self.library.loose.contains(&path.to_lowercase()))
    }

    pub(super) fn is_level(&self, file: &File) -> bool {
        self.library.included.contains(&*file.path)
    }

    pub(super) fn fail(&self, error: impl FnOnce() -> Diagnostic) {
        let mut errors = self.errors.borrow_mut();
        if errors.len() < MOST_ERRORS {
            errors.push(error());
        }
    }

    pub(super) fn files_read(&self) -> Vec<String> {
        let path = |question: &Question| {
            if let Question::Contents(path) = question { Some(path.clone()) } else { None }
        };
        self.questions.borrow().iter().filter_map(path).collect()
    }

    pub(super) fn answers(&self) -> Vec<(Question, Key)> {
        self.questions.take().into_iter().map(|it| (it.clone(), self.library.answer(&it))).collect()
    }

    pub(super) fn errors(&self) -> Diagnostics {
        self.errors.take()
    }
}

/// `path` below the asset directory, as seen from the file at `from`, unless it leaves that.
pub(super) fn resolve(from: &str, path: &str) -> Option<String> {
    let is_absolute = path.starts_with(['/', '\\']) || path.contains(":/") || path.contains(":\\");
    join(names::folder(from), &names::composed(path)).filter(|_| !is_absolute)
}

pub(super) fn is_image(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    raster::has_extension(&path) || path.ends_with(".aseprite") || path.ends_with(".ase")
}

fn size(file: &File) -> Result<[u32; 2], Diagnostic> {
    if !is_image(&file.path) {
        return Err(Diagnostic::new(format!(
            "`{}` is of a kind of image that is not read",
            file.path
        ))
        .with_help("save it as a PNG, and point the editor at that"));
    }
    if !job::is_aseprite(file) {
        return raster::shown_size(file);
    }
    match file.head()?.get(8..12) {
        Some(&[a, b, c, d]) => Ok([[a, b], [c, d]].map(|side| u16::from_le_bytes(side).into())),
        _ => Err(Diagnostic::new("this Aseprite file is cut short").in_file(&file.path)),
    }
}
