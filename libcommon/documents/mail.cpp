#include "documents/mail.hpp"

#include <gmime/gmime.h>
#include <memory>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "documents/html.hpp"
#include "documents/plain_text.hpp"
#include "secrets/redaction.hpp"
#include "workspace/markdown.hpp"

namespace reme {
namespace {

template <typename Object>
std::unique_ptr<Object, void (*)(void*)> owned(Object* object) {
    return {object, g_object_unref};
}

// Takes a string that GLib made.
std::string taken(char* text) {
    const std::unique_ptr<char, void (*)(void*)> owner{text, g_free};
    return text != nullptr ? decode_text(text) : "";
}

bool is_type(GMimeObject* part, const char* type, const char* subtype) {
    return g_mime_content_type_is_type(g_mime_object_get_content_type(part), type, subtype) != 0;
}

std::string markdown_of_message(GMimeMessage* message, std::string_view heading);

std::string markdown_of_part(GMimeObject* object) {
    if (GMIME_IS_MULTIPART_ENCRYPTED(object) || is_type(object, "application", "pkcs7-mime"))
        throw Error{"it is encrypted or sealed; save it from your mail program as text"};
    if (GMIME_IS_MESSAGE_PART(object)) {
        GMimeMessage* inner = g_mime_message_part_get_message(GMIME_MESSAGE_PART(object));
        return inner != nullptr ? markdown_of_message(inner, "##") : "";
    }
    if (GMIME_IS_MULTIPART(object)) {
        // Of alternatives, the last is the richest.
        const bool is_choice = is_type(object, "multipart", "alternative");
        std::string markdown;
        for (int i = 0; i < g_mime_multipart_get_count(GMIME_MULTIPART(object)); ++i) {
            GMimeObject* part = g_mime_multipart_get_part(GMIME_MULTIPART(object), i);
            if (is_choice && is_type(part, "text", "calendar")) continue;
            const auto text = markdown_of_part(part);
            if (is_choice && !trim(text).empty()) markdown.clear();
            markdown += text;
        }
        return markdown;
    }
    if (!GMIME_IS_PART(object)) return {};
    const bool is_html = is_type(object, "text", "html");
    if (GMIME_IS_TEXT_PART(object) && (is_html || is_type(object, "text", "plain"))) {
        const auto text = taken(g_mime_text_part_get_text(GMIME_TEXT_PART(object)));
        return (is_html ? markdown_of_html(text) : markdown_of_plain(redact(text), Opening::no)) + "\n";
    }
    const char* name = g_mime_part_get_filename(GMIME_PART(object));
    if (name == nullptr || is_type(object, "image", "*")) return {};
    return "Attached, and not read: " + as_plain_line(decode_text(name)) + "\n\n";
}

std::string markdown_of_message(GMimeMessage* message, std::string_view heading) {
    const char* subject = g_mime_message_get_subject(message);
    auto markdown = subject != nullptr ? fmt::format("{} {}\n\n", heading, as_plain_line(decode_text(subject))) : "";
    std::string envelope;
    for (const auto& [label, type] :
         {std::pair{"From", GMIME_ADDRESS_TYPE_FROM}, {"To", GMIME_ADDRESS_TYPE_TO}, {"Cc", GMIME_ADDRESS_TYPE_CC}}) {
        const auto names =
            taken(internet_address_list_to_string(g_mime_message_get_addresses(message, type), nullptr, 0));
        if (!names.empty())
            envelope += fmt::format("{}: {}. ", label, replace_all(replace_all(names, "<", "("), ">", ")"));
    }
    if (GDateTime* sent = g_mime_message_get_date(message))
        envelope += "Sent: " + taken(g_date_time_format(sent, "%F %R."));
    if (subject == nullptr && envelope.empty() && heading == "#") throw Error{"it is not a mail: it has no headers"};
    markdown += as_plain_line(envelope) + "\n\n";
    GMimeObject* body = g_mime_message_get_mime_part(message);
    return body != nullptr ? markdown + markdown_of_part(body) : markdown;
}

}  // namespace

std::string markdown_of_mail(std::string_view bytes) {
    [[maybe_unused]] static const bool is_ready = (g_mime_init(), true);
    // Each part of a mail names its own charset, but an editor may have saved the whole again in its own way.
    const bool is_resaved =
        bytes.starts_with("\ufeff") || !contains(bytes, "\n") || charset_of(bytes).name.starts_with("UTF-16");
    const auto source = is_resaved ? decode_text(std::string{bytes}) : std::string{bytes};
    const auto headed = trim(source);
    const auto stream = owned(g_mime_stream_mem_new_with_buffer(headed.data(), headed.size()));
    const auto parser = owned(g_mime_parser_new_with_stream(stream.get()));
    const auto message = owned(g_mime_parser_construct_message(parser.get(), nullptr));
    if (!message) throw Error{"it is not a mail: it has no headers"};
    return markdown_of_message(message.get(), "#");
}

}  // namespace reme
