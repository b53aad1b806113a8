"""Sound and video files, through speech recognition."""

from gistree.document import Document, transcript_of
from gistree.errors import InputError
from gistree.readers.audio.acoustics import Acoustics
from gistree.readers.audio.transcription import transcribe
from gistree.readers.file import File
from gistree.text.languages import language_code


def read(file: File) -> list[Document]:
    path, options = file.source.path, file.options
    if path is None or not path.is_file():
        raise InputError("a recording must be a file, not a pipe")
    asked = language_code(options.language) if options.language else None
    words, heard, tracks = transcribe(path, options.speech_model, asked, options.progress)
    language = language_code(heard) if heard else None
    document = transcript_of(words, language=language, recording=Acoustics(path.absolute(), tracks))
    if not document.text:
        raise InputError("no speech was found in the recording")
    return [document]
