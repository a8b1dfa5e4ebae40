#include "changes/rule_guard.hpp"

#include "base/files.hpp"
#include "dialog/dialog.hpp"
#include "dialog/voices.hpp"
#include "grammar/backing.hpp"
#include "grammar/claim.hpp"
#include "statements/statement.hpp"
#include "workspace/names.hpp"

namespace reme {

bool is_typed_rule(const Edit& edit, const Source& source, const DreamContext& context) {
    const auto text = without_day_said(spoken_form(edit.text));
    const auto backs = [&](const std::string& words) {
        return is_backed_by(text, words) || (comparable(words).starts_with(quoted_words(text)));
    };
    const Workspace& workspace = context.workspace;
    if (!is_file_name(source.session) || !exists(workspace.file(dialog_path(workspace, source.session))))
        return !source.from_document && std::ranges::any_of(source.blocks, [&](const SourceBlock& block) {
            return block.speaker == Speaker{} && backs(block.text);
        });
    return std::ranges::any_of(typed_pieces(read_dialog(workspace, source.session, context.clock).messages), backs,
                               &Message::text);
}

}  // namespace reme
