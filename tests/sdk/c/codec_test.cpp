// Holds the generated structs and their codec against libprotobuf, for every field of every message that they have.
#include "codec/codec.hpp"

#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>
#include <gtest/gtest.h>

#include "generated/tables.hpp"
#include "match3/v1/messages.h"

namespace match3::sdk {
namespace {

namespace pb = google::protobuf;

void fill(pb::Message& message, const MessageType& type, int variant);

void add_sample(pb::Message& message, const Field& ours, int variant) {
    const pb::FieldDescriptor* field = message.GetDescriptor()->FindFieldByNumber(static_cast<int>(ours.number));
    ASSERT_NE(field, nullptr) << ours.name;
    const pb::Reflection& to = *message.GetReflection();
    const auto put = [&](auto set, auto add, const auto& value) {
        (to.*(field->is_repeated() ? add : set))(&message, field, value);
    };
    using R = pb::Reflection;
    switch (field->cpp_type()) {
        case pb::FieldDescriptor::CPPTYPE_BOOL: return put(&R::SetBool, &R::AddBool, true);
        case pb::FieldDescriptor::CPPTYPE_UINT32: return put(&R::SetUInt32, &R::AddUInt32, UINT32_MAX - variant);
        case pb::FieldDescriptor::CPPTYPE_INT32: return put(&R::SetInt32, &R::AddInt32, INT32_MIN + variant);
        case pb::FieldDescriptor::CPPTYPE_UINT64: return put(&R::SetUInt64, &R::AddUInt64, UINT64_MAX - variant);
        case pb::FieldDescriptor::CPPTYPE_INT64: return put(&R::SetInt64, &R::AddInt64, INT64_MIN + variant);
        case pb::FieldDescriptor::CPPTYPE_FLOAT: return put(&R::SetFloat, &R::AddFloat, 0.375F);
        case pb::FieldDescriptor::CPPTYPE_DOUBLE: return put(&R::SetDouble, &R::AddDouble, -0.1);
        case pb::FieldDescriptor::CPPTYPE_ENUM:
            return put(&R::SetEnumValue, &R::AddEnumValue, static_cast<int>(ours.enumeration->values.back().number));
        case pb::FieldDescriptor::CPPTYPE_STRING:
            return put(&R::SetString, &R::AddString, std::string("é\"\n").append(variant, '~'));
        case pb::FieldDescriptor::CPPTYPE_MESSAGE: break;
    }
    pb::Message& inner = field->is_repeated() ? *to.AddMessage(&message, field) : *to.MutableMessage(&message, field);
    if (ours.kind != Kind::time) return fill(inner, *ours.message, variant);
    ASSERT_TRUE(pb::util::JsonStringToMessage(R"("2028-02-29T23:59:58.007Z")", &inner).ok());
}

/// Of a oneof, the variant chooses the field.
void fill(pb::Message& message, const MessageType& type, int variant) {
    for (std::size_t i = 0; i < type.fields.size(); ++i) {
        const Field& field = type.fields[(i + variant) % type.fields.size()];
        add_sample(message, field, variant);
        if (field.repeats()) add_sample(message, field, variant + 1);
    }
}

TEST(SessionCodec, EveryMessageComesThroughBothFormsAsLibprotobufHasThem) {
    ASSERT_GT(message_types.size(), 100U);
    for (const MessageType* type : message_types) {
        const auto* described =
            pb::DescriptorPool::generated_pool()->FindMessageTypeByName(std::string("match3.v1.") + type->name);
        ASSERT_NE(described, nullptr) << type->name;
        const pb::Message& blank = *pb::MessageFactory::generated_factory()->GetPrototype(described);
        const int variants = described->real_oneof_decl_count() > 0 ? described->field_count() : 1;
        for (int variant = 0; variant < variants; ++variant) {
            const std::unique_ptr<pb::Message> sample(blank.New());
            const std::unique_ptr<pb::Message> back(blank.New());
            fill(*sample, *type, variant);
            Arena arena;

            const std::string ours = to_json({*type, from_binary(*type, sample->SerializeAsString(), arena)});
            ASSERT_TRUE(pb::util::JsonStringToMessage(ours, back.get()).ok()) << ours;
            EXPECT_TRUE(pb::util::MessageDifferencer::Equals(*sample, *back)) << type->name << ours;

            std::string theirs;
            ASSERT_TRUE(pb::util::MessageToJsonString(*sample, &theirs).ok());
            ASSERT_TRUE(back->ParseFromString(to_binary({*type, from_json(*type, theirs, arena)})));
            EXPECT_TRUE(pb::util::MessageDifferencer::Equals(*sample, *back)) << type->name << theirs;
        }
    }
}

TEST(SessionCodec, NothingIsReadBeyondTheStructOfAnOlderProgram) {
    std::vector<Field> fields(types::join_room.fields.begin(), types::join_room.fields.end());
    fields.at(1).since += 100;
    const MessageType grown{"JoinRoom", types::join_room.size, fields};
    const match3_v1_join_room request{.request_key = "key", .code = "whatever lies behind"};
    EXPECT_EQ(to_json({grown, &request, fields[0].since}), R"({"requestKey":"key"})");
}

}  // namespace
}  // namespace match3::sdk
