#include "documents/zstd_stream.hpp"

#include <zstd.h>
#include <memory>

#include "base/error.hpp"
#include "base/files.hpp"

namespace reme {

ByteStream zstd_stream(const std::string& file) {
    const auto packed = std::make_shared<MappedFile>(file);
    const std::shared_ptr<ZSTD_DCtx> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    ZSTD_inBuffer input{packed->bytes().data(), packed->bytes().size(), 0};
    return ByteStream{[packed, context, input, wanted = std::size_t{0}](char* target, std::size_t size) mutable {
        ZSTD_outBuffer output{target, size, 0};
        while (output.pos == 0 && (input.pos < input.size || wanted > 0)) {
            const bool is_spent = input.pos == input.size;
            wanted = ZSTD_decompressStream(context.get(), &output, &input);
            if (ZSTD_isError(wanted) != 0) throw Error{"{}", ZSTD_getErrorName(wanted)};
            if (is_spent && output.pos == 0) throw Error{"it is cut short"};
        }
        return output.pos;
    }};
}

}  // namespace reme
