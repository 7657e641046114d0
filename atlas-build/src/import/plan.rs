//! Decides what each file is for.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::color::Coloring;
use super::descriptor::Descriptor;
use super::images::{ImageId, ImageName, Images};
use super::job::{self, FontPage, Job, is_aseprite};
use super::sheet::{Sheet, SheetPart};
use super::skipped::Skipped;
use super::{bmfont, density, exported, painting, raster, unread};
use crate::discover::files::{File, Files};
use crate::model::label::Label;
use crate::model::names;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::settings::{Settings, last, matching};

pub(super) struct Plan<'a> {
    pub(super) jobs: Vec<Job<'a>>,
    pub(super) images: Images<'a>,
    pub(super) skipped: Vec<Skipped>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        files: &'a Files,
        descriptors: Vec<(&'a File, Descriptor)>,
        settings: &Settings,
        defers_paintings: bool,
        context: Context<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut plan = Self { jobs: Vec::new(), images: Images::new(files), skipped: Vec::new() };
        let sources: Vec<&File> = files.iter().filter(|file| is_aseprite(file)).collect();
        let source_named: HashMap<String, &File> =
            sources.iter().map(|&file| (file.name().to_lowercase(), file)).collect();
        let source_of = |file: &File| source_named.get(&file.name().to_lowercase());

        plan.note_unread(files, &descriptors);
        let (mut parts, mut fonts) = (Vec::new(), Vec::new());
        for (file, descriptor) in descriptors {
            match descriptor {
                Descriptor::Font(font) => fonts.push((file, font)),
                Descriptor::Sheet(sheet) => {
                    match source_of(file).filter(|_| sheet.is_export_of_one_file()) {
                        Some(source) => plan.skip_export(file, &sheet, source),
                        None => parts.extend(plan.sheet(file, sheet, diagnostics)),
                    }
                }
            }
        }
        for (file, font) in fonts {
            let rules = matching(&settings.fonts, &Label::of_font(&file.path));
            let is_raw = last(&rules, |rule| rule.raw_color.cloned()).is_some_and(|(raw, _)| raw);
            let job = plan.font(file, font.with_settings(&rules), is_raw, &mut parts);
            plan.jobs.extend(diagnostics.take(job.map_err(|error| file.quote(error))));
        }
        plan.add_sheets(parts, settings);
        for file in plan.images.unclaimed() {
            let came_from = |source: &&&File| {
                exported::came_from(file, source, context, |context| job::frames(source, context))
            };
            if let Some(source) = source_of(file).filter(came_from) {
                plan.skip(file, source);
                continue;
            }
            let (label, coloring) =
                (density::label(file.name(), &file.path, settings), coloring(file, settings));
            let is_marked = file.extension == "png" && label.name.ends_with(".9");
            // Only their pixels tell whether two files of one name are one sprite.
            let is_alone = || plan.images.with_name(file.name()).nth(1).is_none();
            plan.jobs.push(if is_marked && !raster::may_move(file).unwrap_or(false) {
                Job::NinePatch(file, coloring)
            } else if defers_paintings && painting::may_be(&label, settings) && is_alone() {
                Job::Painting { file, coloring, power_of_two: settings.packing.power_of_two }
            } else {
                Job::Image(file, coloring)
            });
        }
        plan.jobs.extend(sources.iter().map(|&file| aseprite_job(file, settings)));
        plan
    }

    fn note_unread(&mut self, files: &Files, descriptors: &[(&File, Descriptor)]) {
        let read: HashSet<&str> = descriptors.iter().map(|(file, _)| file.name()).collect();
        for file in files.iter() {
            let has_image = || self.images.with_name(file.name()).next().is_some();
            if let Some(reason) = unread::reason(file, read.contains(file.name()), has_image) {
                self.skipped.push(Skipped {
                    file: file.path.clone(),
                    source: String::new(),
                    reason,
                });
            }
        }
    }

    fn skip(&mut self, file: &File, source: &File) {
        let reason = format!("an export of {}", source.path);
        self.skipped.push(Skipped { file: file.path.clone(), source: source.path.clone(), reason });
    }

    fn skip_export(&mut self, file: &File, export: &Sheet, source: &File) {
        self.skip(file, source);
        for page in &export.pages {
            if let Ok(id) = self.images.claim(file, page, export.pages.len()) {
                self.skip(self.images.file(id), source);
            }
        }
    }

    fn sheet(
        &mut self,
        file: &'a File,
        sheet: Sheet,
        diagnostics: &mut Diagnostics,
    ) -> Option<SheetPart<'a>> {
        let claims =
            sheet.pages.iter().map(|page| self.images.claim(file, page, sheet.pages.len()));
        let claims: Vec<_> = claims.collect();
        let pages = claims.into_iter().collect::<Result<Vec<ImageId>, _>>();
        Some(SheetPart {
            file,
            pages: diagnostics.take(pages.map_err(|error| file.quote(error)))?,
            sheet,
        })
    }

    fn font(
        &mut self,
        file: &'a File,
        font: bmfont::Descriptor,
        is_raw: bool,
        sheets: &mut [SheetPart<'a>],
    ) -> Result<Job<'a>, Diagnostic> {
        let claims = font.pages.iter().map(|page| {
            let region = match self.images.beside(file, page) {
                Some(_) => None,
                None => claim_region(file, page, sheets),
            };
            match region {
                Some(region) => Ok(region),
                None => Ok(FontPage {
                    image: self.images.claim(file, page, font.pages.len())?,
                    region: None,
                }),
            }
        });
        // Every page is claimed even if one is missing, so that none is taken for a sprite.
        let pages: Vec<FontPage> =
            claims.collect::<Vec<_>>().into_iter().collect::<Result<_, Diagnostic>>()?;
        // Distances and packed coverage are numbers, whatever the image says.
        for page in pages.iter().filter(|_| is_raw || font.field.is_some() || font.packed) {
            self.images.set_coloring(page.image, Coloring::RAW);
        }
        Ok(Job::Font { file, font, pages })
    }

    /// The files of a multipack become one job, because an animation may span them.
    fn add_sheets(&mut self, parts: Vec<SheetPart<'a>>, settings: &Settings) {
        let mut sheets = BTreeMap::<_, Vec<_>>::new();
        for part in parts {
            let label = label(part.file, part.sheet.name(part.file), settings);
            let mut coloring = Coloring::of(&density::plain(&label, settings), &settings.sprites);
            let is_premultiplied = part.sheet.frames.iter().any(|frame| frame.premultiplied);
            coloring.premultiplied.get_or_insert(is_premultiplied);
            for &page in &part.pages {
                let raw = coloring.raw || self.images.coloring(page).raw;
                self.images.set_coloring(page, Coloring { raw, ..coloring });
            }
            let only_part = (!part.sheet.multipack).then_some(&part.file.path);
            sheets.entry((label.root().to_owned(), label.name, only_part)).or_default().push(part);
        }
        self.jobs.extend(sheets.into_iter().map(|((whole, name, _), parts)| {
            Job::Sheet(Label { name, ..Label::new(&whole, &parts[0].file.path) }, parts)
        }));
    }
}

/// That of a loose image.
pub(super) fn coloring(file: &File, settings: &Settings) -> Coloring {
    Coloring::of(&density::label(file.name(), &file.path, settings), &settings.sprites)
}

fn aseprite_job<'a>(file: &'a File, settings: &Settings) -> Job<'a> {
    let label = label(file, file.name(), settings);
    let plain = density::plain(&label, settings);
    let layers = last(&matching(&settings.sprites, &plain), |rule| rule.layers.cloned());
    let coloring = Coloring::of(&plain, &settings.sprites);
    Job::Aseprite { file, label, coloring, split_layers: layers.is_some_and(|(split, _)| split) }
}

/// libGDX and Starling pack a font's page into a sheet beside it, as a frame of the page's name.
fn claim_region(font: &File, page: &ImageName, sheets: &mut [SheetPart<'_>]) -> Option<FontPage> {
    let name = page.file_name();
    let mut beside = sheets
        .iter_mut()
        .filter(|part| names::folder(&part.file.path) == names::folder(&font.path));
    beside.find_map(|part| {
        let frame = part
            .sheet
            .frames
            .iter_mut()
            .find(|frame| frame.name.as_deref() == Some(names::without_extension(&name)))?;
        frame.is_font_page = true;
        Some(FontPage { image: *part.pages.get(frame.page)?, region: Some(frame.clone()) })
    })
}

/// The label that a sheet's parts are named from.
fn label(file: &File, name: &str, settings: &Settings) -> Label {
    let mut label = Label::new(name, &file.path);
    let [plain, of_file] = [name, file.name()].map(|it| density::label(it, "", settings).name);
    let names = [&*plain, &of_file, &file.path];
    let mut rules = settings.sheets.candidates(names);
    rules.retain(|rule| names.iter().any(|name| rule.pattern.matches(name)));
    if let Some((prefix, _)) = last(&rules, |rule| rule.prefix.get()) {
        label.name = [names::folder(name), prefix].concat();
    }
    label
}
