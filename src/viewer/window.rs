//! The event loop. It sleeps until there is input or finished work.

use std::{sync::Arc, time::Instant};

use egui::{Event, Key, Modifiers, ViewportId};
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::{KeyEvent, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy},
    keyboard::{KeyCode, ModifiersState},
    window::{Window, WindowId},
};

use super::{Launch, app::App, command::Command, document::FirstEdits, surface::Surface, theme};
use crate::{Error, Result, solver::Solution};

const FIRST_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 800.0);
const SMALLEST_SIZE: LogicalSize<f64> = LogicalSize::new(800.0, 480.0);

/// Asks for a frame no later than this.
struct Wake(Instant);

struct Loop {
    waiting: Option<(Launch, FirstEdits)>,
    waker: EventLoopProxy<Wake>,
    open: Option<Open>,
    next_frame: Option<Instant>,
    failure: Option<Error>,
}

struct Open {
    app: App,
    surface: Surface,
    input: egui_winit::State,
    window: Arc<Window>,
    modifiers: ModifiersState,
    title: String,
}

pub fn run(launch: Launch, first: FirstEdits) -> Result<Option<Solution>> {
    let mut events = EventLoop::with_user_event();
    // That menu's Quit would end the process without asking about unsaved edits.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut events, false);
    let events = events.build().map_err(no_display)?;
    let (waiting, waker) = (Some((launch, first)), events.create_proxy());
    let mut state = Loop { waiting, waker, open: None, next_frame: None, failure: None };
    let ended =
        events.run_app(&mut state).map_err(|cause| Error::Window(format!("the display failed ({cause})")));
    match (state.failure.or(ended.err()), state.open) {
        (Some(failure), Some(open)) => Err(open.app.rescue_edits(failure)),
        (Some(failure), None) => Err(failure),
        (None, open) => Ok(open.and_then(|open| open.app.solution().cloned())),
    }
}

fn no_display(cause: impl ToString) -> Error {
    // winit begins with the place in its source, which tells a user nothing.
    let cause = cause.to_string();
    let cause = cause.split_once(": ").map_or(&*cause, |(_, rest)| rest).trim_end_matches('.');
    Error::Window(format!("there is no display to open a window on ({cause})"))
}

impl Loop {
    fn end_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if let Err(failure) = outcome {
            self.failure = Some(failure);
            events.exit();
        }
    }
}

impl ApplicationHandler<Wake> for Loop {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some((launch, first)) = self.waiting.take() {
            let opened =
                Open::new(events, self.waker.clone(), launch, first).map(|open| self.open = Some(open));
            self.end_on_error(events, opened);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, Wake(when): Wake) {
        self.next_frame = Some(self.next_frame.map_or(when, |next| next.min(when)));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if let Some(open) = &self.open
            && self.next_frame.take_if(|next| *next <= Instant::now()).is_some()
        {
            open.window.request_redraw();
        }
        events.set_control_flow(self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = self.open.as_mut().filter(|_| !events.exiting()) else { return };
        if event != WindowEvent::RedrawRequested {
            return open.take_in(&event);
        }
        let drawn = open.draw();
        if open.app.has_quit() {
            events.exit();
        }
        self.end_on_error(events, drawn);
    }
}

impl Open {
    fn new(
        events: &ActiveEventLoop,
        waker: EventLoopProxy<Wake>,
        launch: Launch,
        first: FirstEdits,
    ) -> Result<Self> {
        let title = "mazeflood".to_owned();
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(first_size(events))
            .with_min_inner_size(SMALLEST_SIZE);
        let window = Arc::new(events.create_window(attributes).map_err(no_display)?);
        let surface = Surface::new(window.clone())?;

        let context = egui::Context::default();
        theme::apply(&context);
        context.set_request_repaint_callback(move |request| {
            // Sending fails only once the window has closed.
            Instant::now().checked_add(request.delay).map(|when| waker.send_event(Wake(when)));
        });
        let app = App::new(context.clone(), surface.gpu.clone(), launch, first);
        let (scale, largest) =
            (window.scale_factor() as f32, surface.gpu.device.limits().max_texture_dimension_2d);
        let input = egui_winit::State::new(
            context,
            ViewportId::ROOT,
            &window,
            Some(scale),
            None,
            Some(largest as usize),
        );
        window.request_redraw();
        Ok(Self { app, surface, input, window, modifiers: ModifiersState::empty(), title })
    }

    fn take_in(&mut self, event: &WindowEvent) {
        let mut needs_frame = true;
        match event {
            WindowEvent::CloseRequested => self.app.order(Command::Quit),
            // egui-winit swallows this shortcut, to paste text only.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if self.is_paste(event) => {
                let modifiers = Modifiers::COMMAND;
                let paste =
                    Event::Key { key: Key::V, physical_key: None, pressed: true, repeat: false, modifiers };
                self.input.egui_input_mut().events.push(paste);
            }
            _ => needs_frame = self.input.on_window_event(&self.window, event).repaint,
        }
        if let WindowEvent::ModifiersChanged(modifiers) = event {
            self.modifiers = modifiers.state();
        }
        if needs_frame {
            self.window.request_redraw();
        }
    }

    fn is_paste(&self, key: &KeyEvent) -> bool {
        let has_command =
            if cfg!(target_os = "macos") { self.modifiers.super_key() } else { self.modifiers.control_key() };
        // On a keyboard without Latin letters, the key's place decides.
        let letter = key.logical_key.to_text().filter(|text| text.is_ascii());
        let is_v =
            letter.map_or(key.physical_key == KeyCode::KeyV, |letter| letter.eq_ignore_ascii_case("v"));
        key.state.is_pressed() && has_command && is_v
    }

    fn draw(&mut self) -> Result<()> {
        let (mut input, context) = (self.input.take_egui_input(&self.window), self.input.egui_ctx().clone());
        let mut output = egui::FullOutput::default();
        for events in passes(std::mem::take(&mut input.events)) {
            let pass = egui::RawInput { events, ..input.take() };
            output.append(context.run_ui(pass, |ui| self.app.frame(ui)));
        }
        self.input.handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        self.surface.present(&context, output)?;
        let title = self.app.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }
}

/// The usual size, or what a smaller screen has room for.
fn first_size(events: &ActiveEventLoop) -> LogicalSize<f64> {
    let screen =
        events.primary_monitor().map(|screen| screen.size().to_logical::<f64>(screen.scale_factor()));
    screen.filter(|screen| screen.width >= SMALLEST_SIZE.width).map_or(FIRST_SIZE, |screen| {
        LogicalSize::new(FIRST_SIZE.width.min(screen.width), FIRST_SIZE.height.min(screen.height))
    })
}

/// Splits one frame's events after each key press and click. After a slow frame they then act in the
/// order that they were made, each on the window as the one before left it.
fn passes(events: Vec<Event>) -> Vec<Vec<Event>> {
    let decides =
        |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { .. });
    let mut passes: Vec<Vec<Event>> = events.split_inclusive(decides).map(<[Event]>::to_vec).collect();
    // What the last event did must show in this frame, and a frame without events needs its pass.
    if events.last().is_none_or(decides) {
        passes.push(Vec::new());
    }
    passes
}
