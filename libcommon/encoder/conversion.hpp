#pragma once
#include <string_view>

#include "vectors/local_model.hpp"

namespace reme {

// The files of a Sentence Transformers model that are read. The weights come last, and not every model has each.
constexpr std::string_view model_files[] = {"config.json",
                                            "modules.json",
                                            "1_Pooling/config.json",
                                            "sentence_bert_config.json",
                                            "config_sentence_transformers.json",
                                            "tokenizer_config.json",
                                            "vocab.txt",
                                            "sentencepiece.bpe.model",
                                            "model.safetensors"};

// Makes the model in that folder the local one, in place of any other. Throws, and changes nothing, if it is not a BERT
// encoder that can be run here.
LocalModel install_model(const std::string& folder, const std::string& name);

}  // namespace reme
