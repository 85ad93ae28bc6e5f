//! Fetches and loads the sentence model once the owner asks for one, and keeps the memories' vectors up to date.

use std::{collections::HashMap, path::Path, sync::Arc, time::Duration};

use mempane_engine::{Engine, Meaning, QueryVector, Unencoded};
use mempane_model::Encoder;
use mempane_protocol::{
    Command, Empty, Error, ModelInstall, ModelState, ModelStatus, Query, Request, Result, errors,
};

use crate::{model::Model, service::Service};

const IDLE: Duration = Duration::from_millis(250);

pub fn install(service: &Arc<Service>, params: ModelInstall) -> Result<ModelStatus> {
    let name = match params.folder {
        Some(folder) if params.model.is_none() && Path::new(&folder).is_absolute() => folder,
        Some(_) => return Err(errors::model_or_folder()),
        None => params.model.unwrap_or_default().to_string(),
    };
    let mut model = service.model.lock();
    start(service, &mut model, name, true);
    Ok(model.status.clone())
}

pub fn disable(service: &Service) -> Result<Empty> {
    service.model.lock().switch_off();
    let _in_turn = service.choosing_model.lock();
    service.with_engine(|engine| engine.choose_model(None, ""))?;
    Ok(Empty {})
}

/// Loads the store's model, if it has one and that has not been tried yet.
pub fn resume(service: &Arc<Service>) {
    let choice = service.model.lock().choice;
    if let Some(_in_turn) = service.choosing_model.try_lock()
        && let Ok(Some(name)) = service.with_engine(Engine::model)
    {
        let mut model = service.model.lock();
        if model.status.state == ModelState::Off && model.choice == choice {
            start(service, &mut model, name, false);
        }
    }
}

fn start(service: &Arc<Service>, model: &mut Model, name: String, may_download: bool) {
    model.choice += 1;
    model.status =
        ModelStatus { state: ModelState::Downloading, model: Some(name.clone()), ..Default::default() };
    let worker = Worker { service: Arc::clone(service), choice: model.choice };
    std::thread::spawn(move || worker.run(name, may_download));
}

fn with_problem(state: ModelState, model: Option<String>, error: Error) -> ModelStatus {
    ModelStatus { state, model, progress: None, problem: Some(error.message.clone()), error: Some(error) }
}

struct Worker {
    service: Arc<Service>,
    choice: u64,
}

impl Worker {
    fn run(&self, name: String, may_download: bool) {
        let loaded = self.load(&name, may_download);
        // The model that was on stays on, if another cannot be had.
        if let (Err(error), Some(Some(earlier))) = (&loaded, self.with_model(|model| model.encoder.clone())) {
            let stored = self.service.with_engine(Engine::model).unwrap_or_default();
            self.with_model(|model| model.status = with_problem(ModelState::Ready, stored, error.clone()));
            return drop(self.keep_up(&earlier));
        }
        if let Err(error) = loaded.and_then(|encoder| self.keep_up(&encoder)) {
            self.with_model(|model| {
                model.encoder = None;
                model.status = with_problem(ModelState::Failed, Some(name), error);
            });
        }
    }

    /// `None` once the owner has chosen otherwise.
    fn with_model<T>(&self, work: impl FnOnce(&mut Model) -> T) -> Option<T> {
        let mut model = self.service.model.lock();
        (model.choice == self.choice).then(|| work(&mut model))
    }

    /// The same for the store, so that no other model's choice comes between the question and the work.
    fn with_engine<T>(&self, work: impl FnOnce(&Engine) -> Result<T>) -> Option<Result<T>> {
        let _in_turn = self.service.choosing_model.lock();
        self.with_model(|_| ()).map(|()| self.service.with_engine(work))
    }

    fn load(&self, name: &str, may_download: bool) -> Result<Arc<Encoder>> {
        let models = mempane_home::models_folder()?;
        if let Some(published) = name.parse().ok().filter(|_| may_download) {
            mempane_model::install(&models, published, |share| {
                _ = self.with_model(|model| model.status.progress = Some(share))
            })?;
        }
        let encoder = Arc::new(Encoder::load(&models, name)?);
        self.with_engine(|engine| engine.choose_model(Some(name), &encoder.edition)).transpose()?;
        self.with_model(|model| {
            model.encoder = Some(Arc::clone(&encoder));
            model.status.state = ModelState::Ready;
            model.status.progress = None;
        });
        Ok(encoder)
    }

    fn keep_up(&self, encoder: &Encoder) -> Result<()> {
        let mut examples = HashMap::new();
        while let Some(waiting) = self.with_engine(Engine::without_vectors) {
            let waiting = waiting.unwrap_or_default();
            if waiting.is_empty() {
                std::thread::sleep(IDLE);
                continue;
            }
            let mut unknown =
                self.service.with_engine(|engine| engine.topic_examples(&waiting)).unwrap_or_default();
            unknown.retain(|example| !examples.contains_key(example));
            let vectors = encoder.encode_texts(&Vec::from_iter(unknown.iter().map(String::as_str)))?;
            examples.extend(unknown.into_iter().zip(vectors));

            let encoded = with_vectors(encoder, waiting)?;
            if self.with_engine(|engine| engine.store_vectors(&encoded, &examples)) != Some(Ok(())) {
                std::thread::sleep(IDLE);
            }
        }
        Ok(())
    }
}

/// Each memory with the vectors of its passages.
fn with_vectors(encoder: &Encoder, memories: Vec<Unencoded>) -> Result<Vec<(Unencoded, Vec<Vec<f32>>)>> {
    let mut vectors =
        encoder.encode_texts(&Vec::from_iter(memories.iter().flat_map(Unencoded::passages)))?.into_iter();
    let with_own = |memory: Unencoded| {
        let own = vectors.by_ref().take(memory.passages().count()).collect();
        (memory, own)
    };
    Ok(memories.into_iter().map(with_own).collect())
}

fn queries(service: &Service, request: &Request) -> Vec<String> {
    // A list falls back to recall for a question alone.
    let question = |query: &Option<String>, fuzzy| {
        query.clone().filter(|query| fuzzy == Some(true) && mempane_engine::is_question(query))
    };
    match request {
        Request::Query(Query::MemoryRecall(params)) => vec![params.query.clone()],
        Request::Query(Query::HookDeliver(params)) => Vec::from_iter(params.prompt.clone()),
        Request::Query(Query::RecallPreview(params)) => vec![params.query.clone()],
        Request::Query(Query::MemoryList(list)) => Vec::from_iter(question(&list.query, list.fuzzy)),
        Request::Query(Query::MemoryFacets(list)) => Vec::from_iter(question(&list.query, list.fuzzy)),
        Request::Query(Query::CheckList(_)) | Request::Command(Command::CheckRun(_)) => {
            service.with_engine(Engine::saved_questions).unwrap_or_default()
        }
        _ => vec![],
    }
}

/// Encodes a request's queries, if there is a model.
pub fn meaning_of(service: &Service, request: &Request) -> Meaning {
    let model = service.model.lock();
    let notice = (model.status.state == ModelState::Failed).then(|| errors::model_failed().message);
    let Some(encoder) = model.encoder.clone() else { return Meaning { vectors: vec![], notice } };
    drop(model);
    if let Request::Query(Query::MemoryAlike(memory)) = request {
        let opening = service.with_engine(|engine| engine.opening_of(&memory.id)).unwrap_or_default();
        let vectors = encoder.encode_texts(&Vec::from_iter(opening.as_deref())).unwrap_or_default();
        let vectors = vectors.iter().map(|vector| QueryVector::new(vector, memory.id.clone())).collect();
        return Meaning { vectors, notice };
    }
    let encode = |query: String| Some(QueryVector::new(&encoder.encode_query(&query).ok()?, query));
    Meaning { vectors: queries(service, request).into_iter().filter_map(encode).collect(), notice }
}
