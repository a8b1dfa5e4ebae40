# One static library for each folder, in layers: a folder uses only those before it. A tool links just the objects that
# it calls, and the linker then drops each shared library that none of them needs.

cctz = compiler.find_library('cctz', has_headers: 'cctz/time_zone.h')
cmark = dependency('libcmark')
curl = dependency('libcurl')
fmt = dependency('fmt')
git2 = dependency('libgit2', version: '>= 1.5')
json = dependency('nlohmann_json')
re2 = dependency('re2')
stemmer = compiler.find_library('stemmer', has_headers: 'libstemmer.h')
threads = dependency('threads')
utf8proc = dependency('libutf8proc')
xxhash = dependency('libxxhash')
yaml = dependency('yaml-cpp')

layers = {
  'base': [cctz, json, re2, threads, utf8proc, xxhash, yaml],
  'config': [],
  'workspace': [cmark],
  'language': [stemmer],
  'dialog': [],
  'index': [],
  'vectors': [],
  'graph': [],
  'search': [],
  'notes': [],
  'history': [git2],
  'model': [curl],
  'memory': [],
  'dream': [],
  'jobs': [],
}

# up_to['graph'] is that folder and all before it, so that a tool waits for no library that it cannot use.
libraries = []
up_to = {}
foreach name, packages : layers
  subdir(name)
  libraries += static_library(name, sources, include_directories: '.', dependencies: [fmt, packages], build_by_default: false)
  up_to += {name: declare_dependency(link_with: libraries, include_directories: '.', dependencies: fmt)}
endforeach
