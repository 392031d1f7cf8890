//! The picture of the editor.

use super::Editor;
use crate::app::model::Model;
use crate::controls::Sheet;
use crate::language::t;
use crate::render::{Controls, EditorView, FormView, Frame, HitMap, Marks, Renderer, Toolbox};

impl Editor {
    pub(super) fn render(
        &mut self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        model: &Model,
    ) -> HitMap {
        let rows: Vec<_> = self.entries(model).into_iter().map(|entry| entry.row).collect();
        let Self { draft, tools, review, form, .. } = self;
        let unused = review.unused.as_ref().and_then(|task| task.answer.as_ref()?.as_ref());
        let (bounds, title) =
            (draft.drawing.bounds(), model.playlist.library().words(&draft.level().description.title));
        let unsaved = model.unsaved().map(|_| t!("editor-unsaved"));
        // The sheet of facts shows these itself.
        let alert = match self.sheets.open {
            Sheet::Facts => None,
            _ => unsaved.as_deref().or(draft.sketch.fault.as_ref().map(|fault| fault.message())),
        };
        let solution = review.shown_solution();
        let trail = solution.and_then(|solution| solution.trail());
        let view = EditorView {
            scene: solution.and_then(|solution| solution.scene()).unwrap_or(&draft.sketch.scene),
            camera: self.viewpoint.camera(model.now),
            toolbox: Toolbox {
                title: &title,
                caption: &t!(
                    "editor-size",
                    number = model.playlist.current() + 1,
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
                solution: trail.as_ref(),
                own_play: review.own_play(),
            },
            form: FormView {
                sheet: self.sheets.open,
                rows: &rows,
                list: &mut form.list,
                field: form.field.as_mut(),
            },
            notice: model.play().notice().or(alert),
        };
        renderer.draw_editor(frame, controls, view)
    }
}
