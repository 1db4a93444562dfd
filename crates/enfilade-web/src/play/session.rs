//! One tab's connection. The last tab to join has the seat, and only that one is obeyed.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use tokio::sync::{Mutex, watch};

use super::input::PlayerInput;
use super::live_fight::LiveFight;
use super::message::message;
use super::order::Order;
use super::workers::Workers;

/// The fight and its workers, which every tab shares.
#[derive(Clone)]
pub(crate) struct Session {
    workers: Workers,
    fight: Arc<Mutex<LiveFight>>,
    /// It changes with each tab that joins.
    seat: watch::Sender<()>,
}

impl Session {
    pub(crate) fn new(workers: Workers) -> Self {
        let fight = LiveFight::new(workers.stage.borrow().clone());
        Self { workers, fight: Arc::new(Mutex::new(fight)), seat: watch::Sender::new(()) }
    }

    /// The present life as a recording: a file's name, and its bytes.
    pub(crate) async fn recording(&self) -> (String, Vec<u8>) {
        self.fight.lock().await.recording()
    }

    /// Serves a tab until it goes, loses the seat, or breaks the socket's own rules.
    pub(crate) async fn serve(self, mut socket: WebSocket) {
        let Workers { mut setup, mut outlook, mut checked, .. } = self.workers.clone();
        let (mut seat, mut has_seat) = (self.seat.subscribe(), false);
        loop {
            let answer = tokio::select! {
                biased;
                Ok(()) = seat.changed(), if has_seat => {
                    has_seat = false;
                    message("unseated", &())
                }
                Ok(()) = setup.changed(), if has_seat => setup.borrow_and_update().clone(),
                Ok(()) = outlook.changed(), if has_seat => outlook.borrow_and_update().clone(),
                Ok(()) = checked.changed(), if has_seat => checked.borrow_and_update().clone(),
                received = socket.recv() => match received {
                    None | Some(Err(_) | Ok(Message::Close(_))) => return,
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                    Some(Ok(Message::Binary(_))) => message("refused", &"a message must be text"),
                    Some(Ok(Message::Text(text))) => match Order::read(&text) {
                        Err(why) => message("refused", &why),
                        Ok(Order::Join) => {
                            self.seat.send_replace(());
                            (seat, has_seat) = (self.seat.subscribe(), true);
                            outlook.mark_changed();
                            checked.mark_changed();
                            setup.borrow_and_update().clone()
                        }
                        Ok(_) if !has_seat => message("unseated", &()),
                        Ok(order) => match self.obey(order).await {
                            Some(frame) => frame,
                            None => continue,
                        },
                    },
                },
            };
            if socket.send(answer.into()).await.is_err() {
                return;
            }
        }
    }

    async fn obey(&self, order: Order) -> Option<String> {
        let mut fight = self.fight.lock().await;
        fight.follow(&self.workers.stage.borrow());
        match order {
            Order::Step { frames, input } => Some(fight.step(frames, input)),
            Order::Restart { is_simulated } => {
                fight.restart(is_simulated);
                Some(fight.step(0, PlayerInput::default()))
            }
            Order::Tune { .. } | Order::Join => {
                self.workers.tune(order);
                None
            }
        }
    }
}
