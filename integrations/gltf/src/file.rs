//! A file that is being loaded: its document, the buffers fetched so far, and the flaws mended so far.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::fmt::Display;

use crate::budget::Budget;
use crate::container::{self, Uri};
use crate::document::Document;
use crate::error::{Context, Result, fail};
use crate::json::{Whole, look_up};
use crate::meshopt;

/// Returns the bytes at a buffer's path. Those past the given length will not be used.
pub(crate) type Fetch<'a> = dyn FnMut(&str, usize) -> Result<Vec<u8>> + 'a;

/// Bytes that are made, or that fail to be, only once.
type Lazy = OnceCell<Result<Vec<u8>>>;

/// The most flaws that are listed.
const MOST_MENDED: usize = 1000;

pub(crate) struct File<'a> {
    pub(crate) document: Document,
    pub(crate) budget: Budget,
    binary: Option<&'a [u8]>,
    fetch: RefCell<&'a mut Fetch<'a>>,
    /// How far into each buffer its views reach.
    reaches: Vec<usize>,
    /// A buffer is fetched when it is first used, so one that holds only images need not be there.
    buffers: Vec<Lazy>,
    decompressed_views: Vec<Lazy>,
    mended: RefCell<Vec<String>>,
}

impl<'a> File<'a> {
    pub(crate) fn parse(bytes: &'a [u8], budget: Budget, fetch: &'a mut Fetch<'a>) -> Result<Self> {
        budget.spend(bytes.len() as f64)?;
        let (json, binary) = container::split(bytes)?;
        budget.spend_on_json(json)?;
        let json = container::text(json)?;
        let document = Document::parse(&json)?;

        let cells = |count| vec![OnceCell::new(); count];
        let file = Self {
            reaches: reaches(&document),
            buffers: cells(document.buffers.len()),
            decompressed_views: cells(document.views.len()),
            fetch: RefCell::new(fetch),
            mended: RefCell::default(),
            document,
            budget,
            binary,
        };
        if matches!(json, Cow::Owned(_)) {
            file.mend("it has bytes that are not UTF-8, so a name may have lost letters");
        }
        // The size of a data URI is paid for as text.
        let buffers = file.document.buffers.iter().zip(&file.reaches);
        let fetched =
            buffers.filter(|(it, _)| it.uri.as_ref().is_some_and(|uri| !uri.starts_with("data:")));
        file.budget.spend(fetched.map(|(_, &reach)| reach as f64).sum()).context("its buffers")?;
        Ok(file)
    }

    /// Returns the bytes of a buffer view, decompressed.
    pub(crate) fn view(&self, index: Option<Whole>) -> Result<&[u8]> {
        let (index, view) = look_up("buffer view", index, &self.document.views)?;
        let plain = || self.slice(view.buffer, view.offset, view.len);
        let bytes = match meshopt::of(&self.document, view) {
            None => plain(),
            Some((stream, has_fallback)) => {
                let fallback = has_fallback.then(plain).and_then(Result::ok);
                let decode = || {
                    meshopt::decode(stream, self.slice(stream.buffer, stream.offset, stream.len)?)
                };
                fallback.map_or_else(|| once(&self.decompressed_views[index], decode), Ok)
            }
        };
        bytes.context(format_args!("buffer view {index}"))
    }

    fn slice(&self, buffer: Option<Whole>, offset: Whole, len: Whole) -> Result<&[u8]> {
        let (index, buffer) = look_up("buffer", buffer, &self.document.buffers)?;
        let bytes = match (&buffer.uri, self.binary) {
            (Some(uri), _) => once(&self.buffers[index], || self.fetch(uri, self.reaches[index]))
                .context(format_args!("buffer {index}"))?,
            (None, Some(binary)) if index == 0 => binary,
            (None, _) => fail!("buffer {index} has no URI, and is not the binary chunk of a GLB"),
        };
        match bytes.get(offset.0..).and_then(|rest| rest.get(..len.0)) {
            Some(bytes) => Ok(bytes),
            None => fail!("it reaches past the {} bytes of buffer {index}", bytes.len()),
        }
    }

    fn fetch(&self, uri: &str, reach: usize) -> Result<Vec<u8>> {
        let mut bytes = match Uri::parse(uri)? {
            Uri::Data(bytes) => bytes,
            Uri::Path(path) => self.fetch.borrow_mut()(&path, reach)?,
        };
        bytes.truncate(reach);
        bytes.shrink_to_fit();
        Ok(bytes)
    }

    /// Lists a flaw, and what was done about it. It holds no text from the file.
    pub(crate) fn mend(&self, flaw: impl Display) {
        let mut mended = self.mended.borrow_mut();
        if mended.len() <= MOST_MENDED {
            mended.push(flaw.to_string());
        }
    }

    /// Reads one part of the file, and names that part in front of its error or its flaws.
    pub(crate) fn within<R>(
        &self,
        kind: &str,
        index: usize,
        read: impl FnOnce() -> Result<R>,
    ) -> Result<R> {
        let earlier = self.mended.borrow().len();
        let result = read().context(format_args!("{kind} {index}"));
        for flaw in &mut self.mended.borrow_mut()[earlier..] {
            *flaw = format!("{kind} {index}: {flaw}");
        }
        result
    }

    /// Reads each item [`within`](Self::within) its place.
    pub(crate) fn each<'item, T, R>(
        &self,
        kind: &str,
        items: &'item [T],
        mut read: impl FnMut(&'item T) -> Result<R>,
    ) -> Result<Vec<R>> {
        items
            .iter()
            .enumerate()
            .map(|(index, item)| self.within(kind, index, || read(item)))
            .collect()
    }

    pub(crate) fn take_mended(&self) -> Vec<String> {
        let mut mended = self.mended.take();
        if let Some(last) = mended.get_mut(MOST_MENDED) {
            *last = "it has more flaws, which were mended too".into();
        }
        mended
    }
}

fn reaches(document: &Document) -> Vec<usize> {
    let mut reaches = vec![0; document.buffers.len()];
    let mut extend = |buffer: Option<Whole>, offset: Whole, len: Whole| {
        if let Some(reach) = buffer.and_then(|it| reaches.get_mut(it.0)) {
            *reach = offset.0.saturating_add(len.0).max(*reach);
        }
    };
    for view in &document.views {
        extend(view.buffer, view.offset, view.len);
        if let Some((stream, _)) = meshopt::of(document, view) {
            extend(stream.buffer, stream.offset, stream.len);
        }
    }
    reaches
}

fn once(cell: &Lazy, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<&[u8]> {
    cell.get_or_init(make).as_deref().map_err(Clone::clone)
}
