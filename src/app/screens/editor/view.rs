//! The picture of the editor.

use std::time::Instant;

use super::Editor;
use crate::app::screens::FrameLayout;
use crate::app::session::Session;
use crate::controls::{Marking, Sheet};
use crate::language::t;
use crate::render::{Controls, EditorView, FormView, Frame, Marks, Renderer, Toolbox};

impl Editor {
    pub fn draw(
        &self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        session: &Session,
        now: Instant,
    ) -> FrameLayout {
        let Self { draft, tools, review, form, .. } = self;
        let rows: Vec<_> = self.entries(session).into_iter().map(|entry| entry.row).collect();
        let unused = review.unused.as_ref().and_then(|task| task.answer.as_ref()?.as_ref());
        let (bounds, title) =
            (draft.drawing.bounds(), session.playlist.library().words(&draft.level().description.title));
        let is_hidden = self.sheets.open != Sheet::Facts;
        let unsaved = session.unsaved().map(|_| t!("editor-unsaved"));
        let alert = unsaved
            .as_deref()
            .or(draft.sketch.fault.as_ref().map(|fault| fault.message()))
            .filter(|_| is_hidden);
        let view = EditorView {
            scene: &draft.sketch.scene,
            camera: self.viewpoint.camera(now),
            toolbox: Toolbox {
                title: &title,
                caption: &t!(
                    "editor-size",
                    number = session.playlist.current() + 1,
                    width = bounds.width,
                    height = bounds.height
                ),
                tool: tools.tool,
                swatches: &tools.palette.swatches,
                chosen: tools.palette.chosen,
            },
            marks: Marks {
                cursor: tools.cursor,
                selection: tools.selection.as_ref().map(|selection| selection.region),
                locked: &tools.locked,
                unused: unused
                    .iter()
                    .flat_map(|unused| unused.floor.iter().chain(&unused.things))
                    .copied()
                    .collect(),
                solution: review.trail(Marking::Solution),
                own_play: review.trail(Marking::OwnPlay),
            },
            form: FormView {
                sheet: self.sheets.open,
                rows: &rows,
                focus: form.focus,
                typing: form.typing.as_ref(),
            },
            notice: session.play().notice().or(alert),
        };
        let (hits, items) = renderer.draw_editor(frame, controls, &view);
        FrameLayout { hits, items }
    }

    /// After a frame: takes note of where things ended up.
    pub fn note_layout(&mut self, layout: &FrameLayout) {
        (self.viewpoint.drawn, self.form.shown) = (layout.hits.clone(), layout.items.clone());
    }
}
