//! Writes several files all or nothing, and never over an existing one unless forced. An input is
//! never replaced.
//!
//! Each file is drafted beside its place, and gets its name only once all drafts are whole. A file
//! that it replaces is set aside until the end, so that a failure can put everything back.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use same_file::Handle;
use tempfile::{Builder, NamedTempFile, TempDir, TempPath};

use crate::cli::lock;
use crate::cli::output::console::shown;
use crate::cli::signals::SIGNALS;

/// As the command line names them.
static INPUTS: Mutex<Vec<OsString>> = Mutex::new(Vec::new());

/// Takes note of an input, where `-` is standard input.
pub(in crate::cli) fn protect(input: &OsStr) {
    lock(&INPUTS).push(input.to_owned());
}

/// Refuses a path that leads to one of the inputs, by whatever link or spelling.
pub(in crate::cli) fn require_no_input(path: &Path) -> Result<()> {
    let Some(file) = regular_file(&once_its_folders_exist(path)) else {
        return Ok(());
    };
    let open = |input: &OsString| {
        if input == "-" {
            Handle::stdin().ok()
        } else {
            regular_file(input.as_ref())
        }
    };
    if lock(&INPUTS)
        .iter()
        .filter_map(open)
        .any(|input| input == file)
    {
        bail!(
            "{} is an input of this command, and is never replaced; choose another place",
            shown(path)
        );
    }
    Ok(())
}

/// Whether standard output goes to this file.
pub(in crate::cli) fn takes_the_output(path: &Path) -> bool {
    regular_file(path).is_some_and(|file| Handle::stdout().is_ok_and(|output| output == file))
}

/// Nothing else has contents to lose, and to open a pipe would be to wait.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file()
        .then(|| Handle::from_path(path).ok())
        .flatten()
}

/// `new/../file` leads nowhere yet, but to `file` once `new` has been made.
fn once_its_folders_exist(path: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && place.file_name().is_some() && !place.exists() {
            place.pop();
        } else {
            place.push(part);
        }
    }
    place
}

/// Refuses a path that is taken. Call it before long work, to fail early.
pub(in crate::cli) fn require_free(path: &Path) -> Result<()> {
    require_no_input(path)?;
    if path.symlink_metadata().is_ok() {
        bail!(
            "{} exists; choose another place, or replace it with --force",
            shown(path)
        );
    }
    Ok(())
}

/// Writes the files, and makes their folders. After an error, all is as it was.
pub(in crate::cli) fn write_all(files: &[(PathBuf, impl Read + Copy)], force: bool) -> Result<()> {
    let require_writable = if force {
        require_no_input
    } else {
        require_free
    };
    files
        .iter()
        .try_for_each(|(path, _)| require_writable(path))?;
    let cannot_write = |path: &Path| format!("{} cannot be written", shown(path));
    let (streams, files): (Vec<_>, Vec<_>) = files.iter().partition(|(path, _)| is_stream(path));
    for (path, bytes) in streams {
        let copy =
            || File::create(path).and_then(|mut stream| io::copy(&mut { *bytes }, &mut stream));
        SIGNALS
            .wait_for_reader(copy)
            .with_context(|| cannot_write(path))?;
    }
    let _all_or_nothing = SIGNALS.hold_off();
    let mut changes = Changes::default();
    let drafts = files.iter().map(|(path, bytes)| {
        changes
            .draft(path, *bytes)
            .with_context(|| cannot_write(path))
    });
    for (draft, (path, _)) in drafts.collect::<Result<Vec<_>>>()?.into_iter().zip(files) {
        changes
            .place(draft, path, force)
            .with_context(|| cannot_write(path))?;
    }
    changes.keep();
    Ok(())
}

/// A folder for drafts that are too large for the memory, on the disk that `folder` is to be on.
pub(in crate::cli) fn draft_folder(folder: &Path) -> Result<TempDir> {
    let existing = folder
        .ancestors()
        .find(|above| above.is_dir())
        .unwrap_or(Path::new("."));
    TempDir::new_in(existing).with_context(|| format!("{} cannot be written", shown(folder)))
}

/// A device or a pipe is written to, not replaced. So is a link such as `/dev/stdout`, wherever it
/// leads.
fn is_stream(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| !file.is_file() && !file.is_dir())
        || path.starts_with("/dev") && path.is_symlink()
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// What has been done so far. Dropping it undoes that.
#[derive(Default)]
struct Changes {
    new_folders: Vec<PathBuf>,
    new_files: Vec<PathBuf>,
    set_aside: Vec<(TempPath, PathBuf)>,
}

impl Changes {
    fn draft(&mut self, path: &Path, mut bytes: impl Read) -> io::Result<TempPath> {
        let folder = folder_of(path);
        let missing: Vec<_> = folder
            .ancestors()
            .take_while(|above| above.symlink_metadata().is_err())
            .collect();
        self.new_folders
            .extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder)?;
        // Unlike a plain temporary file, this one gets the usual permissions.
        let mut draft = Builder::new().make_in(folder, |name| File::create_new(name))?;
        io::copy(&mut bytes, draft.as_file_mut())?;
        Ok(draft.into_temp_path())
    }

    fn place(&mut self, draft: TempPath, path: &Path, force: bool) -> io::Result<()> {
        match path.symlink_metadata() {
            Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(_) if force => {
                let aside = NamedTempFile::new_in(folder_of(path))?.into_temp_path();
                fs::rename(path, &aside)?;
                self.set_aside.push((aside, path.to_owned()));
            }
            _ => {}
        }
        draft.persist_noclobber(path)?;
        self.new_files.push(path.to_owned());
        Ok(())
    }

    fn keep(mut self) {
        self.new_folders.clear();
        self.new_files.clear();
        self.set_aside.clear();
    }
}

impl Drop for Changes {
    fn drop(&mut self) {
        self.new_files
            .iter()
            .for_each(|file| _ = fs::remove_file(file));
        for (aside, path) in self.set_aside.drain(..).rev() {
            // A file that cannot go back stays under its other name.
            let _ = aside.persist(path).map_err(|error| error.path.keep());
        }
        self.new_folders
            .iter()
            .rev()
            .for_each(|folder| _ = fs::remove_dir(folder));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_all_as_it_was() {
        let root = tempfile::tempdir().unwrap();
        let [old, new, blocked] =
            ["old", "new/deep/file", "blocked"].map(|name| root.path().join(name));
        fs::write(&old, "mine").unwrap();
        fs::create_dir(&blocked).unwrap();
        let files = [&old, &new, &blocked].map(|path| (path.clone(), &b"ours"[..]));
        let state = || {
            (
                fs::read_to_string(&old).unwrap(),
                fs::read_dir(root.path()).unwrap().count(),
            )
        };
        for (files, force) in [(&files[..2], false), (&files[..], true)] {
            assert!(write_all(files, force).is_err());
            assert_eq!(state(), ("mine".to_owned(), 2));
        }
        write_all(&files[..2], true).unwrap();
        assert_eq!(
            (state(), fs::read(&new).unwrap()),
            (("ours".to_owned(), 3), b"ours".to_vec())
        );
    }
}
