//! Runs a whole scan: from folders on disk to the graph.

mod admission;
mod cache;
pub mod config;
mod copies;
mod error;
mod libraries;
mod options;
pub mod owners;
mod passes;
pub mod plain;
mod pool;
mod profiles;
mod repo;
mod roots;
pub mod split;
mod stats;
mod stored;

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, OnceLock};

use std::time::Instant;

pub use error::Error;
pub use options::{Progress, ScanOptions};
pub use profiles::check_examples;
pub use roots::top_folder;
pub use stats::{Latency, StageTimes, Stats, Timed};

use self::cache::Cache;
use self::libraries::Frameworks;
use self::passes::Run;
use self::roots::Roots;
use crate::config::Config;
use crate::facts::RepoFacts;
use crate::graph::{Graph, Repo};
use crate::link::{self, LinkOptions};
use crate::prefilter::Prefilter;
use crate::profile::{ProfileSource, Profiles};
use crate::sources::{ChunkPool, close_spent, is_rule};

/// How much code stays in memory while its repository is evaluated. The rest is read again.
const RETAINED_BYTES: usize = 192 << 20;
/// Describing fewer repositories than this is not worth a thread.
const REPOS_PER_THREAD: usize = 500;

/// The result of a scan.
#[derive(Debug)]
#[non_exhaustive]
pub struct Scan {
    /// Who talks to whom. It is the same at any number of threads, and with or without a cache.
    pub graph: Graph,
    /// What was read, and how long it took.
    pub stats: Stats,
}

/// What every job of a scan shares.
struct Context<'o> {
    options: &'o ScanOptions,
    threads: usize,
    roots: Roots,
    own_profiles: Vec<ProfileSource>,
    profiles: Arc<Profiles>,
    frameworks: OnceLock<Frameworks>,
    prefilter: Prefilter,
    cache: Option<Cache>,
    chunks: ChunkPool,
    admission: Mutex<admission::Admission<pool::Job>>,
    files_read: AtomicUsize,
}

impl Drop for Context<'_> {
    fn drop(&mut self) {
        close_spent();
    }
}

impl<'o> Context<'o> {
    fn new(options: &'o ScanOptions) -> Result<Self, Error> {
        let roots = Roots::resolve(&options.roots)?;
        if let Some(pattern) = options.excludes.iter().find(|pattern| !is_rule(pattern)) {
            return Err(Error::Exclude { pattern: pattern.clone() });
        }
        let (own_profiles, profiles) =
            profiles::load(options).map_err(|message| Error::Profile { message })?;
        let open = |folder| Cache::open(folder, options, &own_profiles);
        Ok(Self {
            options,
            threads: options.thread_count(),
            roots,
            cache: options.cache.as_deref().map(open).transpose()?,
            own_profiles,
            frameworks: OnceLock::new(),
            prefilter: Prefilter::new(profiles.markers()),
            profiles: Arc::new(profiles),
            chunks: ChunkPool::new(RETAINED_BYTES),
            admission: Mutex::default(),
            files_read: AtomicUsize::new(0),
        })
    }

    fn frameworks(&self) -> &Frameworks {
        self.frameworks.get_or_init(|| Frameworks::of(&self.profiles))
    }
}

/// Scans the repositories under the options' roots.
///
/// # Errors
///
/// Fails if a root is not a readable folder, the cache's folder cannot be made, or a pattern,
/// profile or config is refused. A file that cannot be read is a diagnostic in the graph, not an error.
pub fn scan(options: &ScanOptions) -> Result<Scan, Error> {
    scan_with_progress(options, |_| {})
}

/// Like [`scan`], and calls `on_progress` on the calling thread several times a second.
///
/// # Errors
///
/// The same as [`scan`].
pub fn scan_with_progress(
    options: &ScanOptions,
    mut on_progress: impl FnMut(Progress),
) -> Result<Scan, Error> {
    let started = Instant::now();
    let (options, config) = &config::prepare(options)?;
    let context = Context::new(options)?;
    let mut run = Run::new(&context, &mut on_progress);
    let repos = run.everything()?;
    context.chunks.release();

    let linking = Instant::now();
    let graph = link_facts(repos, &context.profiles, config, options);
    run.tally.stats.stages.link = linking.elapsed();
    let stats = run.tally.into_stats(&context, graph.repos.len(), started.elapsed());
    options.discard(context);
    Ok(Scan { graph, stats })
}

fn link_facts(
    mut repos: Vec<RepoFacts>,
    profiles: &Profiles,
    config: &Config,
    options: &ScanOptions,
) -> Graph {
    copies::merge(&mut repos, |facts| facts);
    copies::rename_namesakes(&mut repos);
    let link_options = LinkOptions {
        environment: options.environment.clone(),
        threads: options.thread_count(),
        ends_process: options.ends_process,
    };
    let mut graph = link::link_with(&repos, profiles, config, &link_options);
    graph.repos = link::parallel::map(
        repos.len(),
        link_options.threads.min(repos.len() / REPOS_PER_THREAD),
        |at| described(&repos[at]),
    );
    profiles::report_skipped(profiles, &mut graph);
    options.discard(repos);
    graph
}

fn described(RepoFacts { id, path, provenance, .. }: &RepoFacts) -> Repo {
    let (remote, commit) = (provenance.remote.as_ref(), provenance.commit.clone());
    Repo {
        id: id.clone(),
        path: path.clone(),
        url: remote.map(|remote| remote.url()),
        line_url: remote.zip(commit.as_deref()).and_then(|(remote, id)| remote.line_url(id)),
        commit,
        duplicates: provenance.duplicates.clone(),
    }
}
