//! Reads and writes what a caller points at, and refuses whatever can be seen to be wrong.

use crate::status::{Failure, Result, Status};
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::time::Duration;

/// UTF-8 that ends in a NUL.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(*const c_char);

impl Text {
    /// Only a caller makes one, and the header has it keep the text for the length of the call.
    pub(crate) fn get(&self, name: &str) -> Result<&str> {
        self.optional(name)?.ok_or_else(|| null(name))
    }

    pub(crate) fn optional(&self, name: &str) -> Result<Option<&str>> {
        // SAFETY: it is not null, and the caller vouches for the rest.
        let bytes = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_bytes());
        bytes.map(|bytes| utf8(bytes, name)).transpose()
    }
}

pub(crate) fn utf8<'a>(bytes: &'a [u8], name: &str) -> Result<&'a str> {
    str::from_utf8(bytes).or_else(|error| {
        Status::BadText.because(format!(
            "`{name}` is not UTF-8, from byte {} on",
            error.valid_up_to()
        ))
    })
}

/// A NUL within it would cut it short, so that is replaced.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

fn null(name: &str) -> Failure {
    Failure(Status::NullPointer, format!("`{name}` is NULL"))
}

#[inline]
pub(crate) fn need<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| null(name))
}

/// Where a new object goes. It is NULL until there is one.
pub(crate) struct Slot<'a, T>(&'a mut *mut T);

impl<'a, T> Slot<'a, T> {
    pub fn new(out: Option<&'a mut MaybeUninit<*mut T>>, name: &str) -> Result<Self> {
        Ok(Self(need(out, name)?.write(std::ptr::null_mut())))
    }

    pub fn fill(self, value: impl Into<T>) -> Result {
        *self.0 = Box::into_raw(Box::new(value.into()));
        Ok(())
    }
}

pub(crate) fn put<T>(out: Option<&mut MaybeUninit<T>>, name: &str, value: T) -> Result {
    need(out, name)?.write(value);
    Ok(())
}

pub(crate) fn put_if_wanted<T>(out: Option<&mut MaybeUninit<T>>, value: T) {
    if let Some(out) = out {
        out.write(value);
    }
}

fn check_array<T>(first: *const T, count: usize, name: &str) -> Result {
    if first.is_null() {
        return Err(null(name));
    }
    let fits = count
        .checked_mul(size_of::<T>())
        .is_some_and(|bytes| bytes <= isize::MAX as usize);
    match fits && first.is_aligned() {
        true => Ok(()),
        false => Status::BadArgument.because(format!(
            "`{name}` is misaligned, or its count of {count} is impossible"
        )),
    }
}

pub(crate) unsafe fn slice<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(first, count, name)?;
    // SAFETY: checked as far as can be, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

/// A caller's array, to be written.
pub(crate) unsafe fn room<'a, T>(
    first: *mut T,
    capacity: usize,
    name: &str,
) -> Result<&'a mut [MaybeUninit<T>]> {
    if capacity == 0 {
        return Ok(&mut []);
    }
    check_array(first, capacity, name)?;
    // SAFETY: checked as far as can be, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts_mut(first.cast(), capacity) })
}

/// Writes all of a list or none, and its length either way.
pub(crate) fn put_list<T>(
    room: &mut [MaybeUninit<T>],
    count: Option<&mut MaybeUninit<usize>>,
    items: impl IntoIterator<Item: Into<T>, IntoIter: ExactSizeIterator>,
) -> Result {
    let items = items.into_iter();
    put(count, "count", items.len())?;
    if items.len() > room.len() {
        return Status::ShortBuffer.because(format!(
            "there is room for {}, and it takes {}",
            room.len(),
            items.len()
        ));
    }
    room.iter_mut()
        .zip(items)
        .for_each(|(place, item)| _ = place.write(item.into()));
    Ok(())
}

/// No struct has grown yet. One that does must still be served at its old size, which `abi.c` pins.
pub(crate) fn check_size<T>(size: usize, name: &str) -> Result {
    match size >= size_of::<T>() {
        true => Ok(()),
        false => Status::BadArgument.because(format!(
            "the size of `{name}` is {size}: set it to the struct's sizeof, which is {}",
            size_of::<T>()
        )),
    }
}

/// A struct whose first field is its `size`.
unsafe fn check_struct<T>(pointer: *const T, name: &str) -> Result {
    check_array(pointer, 1, name)?;
    // SAFETY: however old the caller's struct is, it begins with this.
    check_size::<T>(unsafe { pointer.cast::<u32>().read() } as usize, name)
}

pub(crate) unsafe fn read_struct<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    // SAFETY: it is at least as large as ours.
    unsafe { check_struct(pointer, name).map(|()| &*pointer) }
}

/// A caller's struct, checked before any work is done and written afterward.
pub(crate) struct Answer<T>(*mut T);

impl<T> Answer<T> {
    pub unsafe fn new(pointer: *mut T, name: &str) -> Result<Self> {
        unsafe { check_struct(pointer, name) }.map(|()| Self(pointer))
    }

    /// Leaves its `size` as it is.
    pub fn give(self, value: T) -> Result {
        // SAFETY: `new` has checked it.
        unsafe {
            let size = self.0.cast::<u32>().read();
            self.0.write(value);
            self.0.cast::<u32>().write(size);
        }
        Ok(())
    }
}

pub(crate) fn nth<'a, T>(items: &'a [T], index: usize, noun: &str) -> Result<&'a T> {
    let refusal = || {
        Failure(
            Status::BadArgument,
            format!(
                "there is no {noun} {index}: there are {}, counted from 0",
                items.len()
            ),
        )
    };
    items.get(index).ok_or_else(refusal)
}

/// Rounded to the nearest nanosecond.
pub(crate) fn duration(seconds: f64) -> Result<Duration> {
    match seconds >= 0.0 {
        true => Ok(Duration::from_nanos((seconds * 1e9).round() as u64)),
        false => {
            Status::BadArgument.because(format!("a time must be 0 or more seconds, not {seconds}"))
        }
    }
}

/// Texts that stay where they are for as long as this lives.
#[derive(Default)]
pub(crate) struct Texts(Vec<CString>);

impl Texts {
    pub fn keep(&mut self, text: &str) -> *const c_char {
        self.0.push(c_string(text));
        self.0[self.0.len() - 1].as_ptr()
    }

    pub fn keep_any(&mut self, text: Option<&str>) -> *const c_char {
        text.map_or(std::ptr::null(), |text| self.keep(text))
    }
}
