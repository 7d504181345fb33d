// Prints the OpenAPI description of the HTTP API, from the table of routes and the schema.

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <iostream>

#include "server/api/routes.hpp"
#include "server/log/text.hpp"

namespace match3::server {
namespace {

using boost::json::array;
using boost::json::object;
using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

class Description {
public:
    void add(const Route& route, std::string_view server) {
        object& path = slot(paths_, route.path);
        const bool on_both_ports = route.path == "/readyz" || route.path == "/sign-in/{provider}";
        if (!on_both_ports) path["servers"] = array{object{{"url", server}}};
        std::string method(route.method);
        for (char& c : method) c = static_cast<char>(c - 'A' + 'a');
        path[method] = operation(route);
    }

    [[nodiscard]] object whole() const {
        const auto bearer = [](std::string_view description) {
            return object{{"type", "http"}, {"scheme", "bearer"}, {"description", description}};
        };
        return {{"openapi", "3.1.0"},
                {"info",
                 {{"title", "match3"},
                  {"version", "1"},
                  {"description",
                   "Bodies follow protobuf's JSON mapping. The files in proto/match3/v1 describe each field."}}},
                {"servers", array{object{{"url", public_port}}, object{{"url", admin_port}}}},
                {"paths", paths_},
                {"components",
                 {{"schemas", schemas_},
                  {"securitySchemes",
                   {{"player", bearer("A player's token")},
                    {"admin", bearer("An API key, the token of a staff session, or the admin token")}}}}}};
    }

    static constexpr std::string_view public_port = "http://127.0.0.1:8080";
    static constexpr std::string_view admin_port = "http://127.0.0.1:9090";

private:
    static object& slot(object& parent, std::string_view key) {
        return parent.emplace(key, object()).first->value().as_object();
    }

    object operation(const Route& route) {
        object described{{"summary", route.summary}, {"security", array()}};
        if (route.permission.who != Permission::anybody) {
            object needs;
            const bool is_admin = route.permission.who == Permission::staff;
            array& scopes = needs[is_admin ? "admin" : "player"].emplace_array();
            if (is_admin) scopes.emplace_back(name_of(route.permission.scope));
            described["security"].as_array().emplace_back(std::move(needs));
        }
        array parameters;
        const object text{{"type", "string"}};
        if (const std::string_view name = path_variable(route); !name.empty()) {
            parameters.push_back(object{{"name", name}, {"in", "path"}, {"required", true}, {"schema", text}});
        }
        for (const std::string& name : split_list(route.parameters))
            parameters.push_back(object{{"name", name}, {"in", "query"}, {"schema", text}});
        if (!parameters.empty()) described["parameters"] = parameters;
        if (route.handler.takes != nullptr)
            described["requestBody"] = object{{"content", content(route.handler.takes->name())}};
        described["responses"] =
            object{{"200", {{"description", "Success"}, {"content", content(route.gives)}}},
                   {"default", {{"description", "A failure"}, {"content", content("ErrorResponse")}}}};
        return described;
    }

    /// Of a message's name, or of a media type.
    object content(std::string_view name) {
        if (name.find('/') != std::string_view::npos) return {{name, object()}};
        const Descriptor* message =
            google::protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName("match3.v1." + std::string(name));
        if (message == nullptr) throw std::runtime_error("the schema has no message " + std::string(name));
        return {{"application/json", object{{"schema", schema_of(*message)}}}};
    }

    static object reference(const std::string& name) { return {{"$ref", "#/components/schemas/" + name}}; }

    object schema_of(const Descriptor& message) {
        if (message.full_name() == "google.protobuf.Timestamp") return {{"type", "string"}, {"format", "date-time"}};
        if (schemas_.emplace(message.name(), nullptr).second) {
            object properties;
            for (int i = 0; i < message.field_count(); ++i) {
                const FieldDescriptor& field = *message.field(i);
                properties[field.json_name()] = property_of(field);
            }
            schemas_[message.name()] = object{{"type", "object"}, {"properties", properties}};
        }
        return reference(message.name());
    }

    object property_of(const FieldDescriptor& field) {
        if (field.is_map())
            return {{"type", "object"}, {"additionalProperties", schema_of(*field.message_type()->map_value())}};
        const object one = schema_of(field);
        return field.is_repeated() ? object{{"type", "array"}, {"items", one}} : one;
    }

    object schema_of(const FieldDescriptor& field) {
        switch (field.cpp_type()) {
            case FieldDescriptor::CPPTYPE_MESSAGE: return schema_of(*field.message_type());
            case FieldDescriptor::CPPTYPE_ENUM: {
                const auto& values = *field.enum_type();
                array names;
                for (int i = 0; i < values.value_count(); ++i) names.emplace_back(values.value(i)->name());
                schemas_[values.name()] = object{{"type", "string"}, {"enum", names}};
                return reference(values.name());
            }
            case FieldDescriptor::CPPTYPE_BOOL: return {{"type", "boolean"}};
            case FieldDescriptor::CPPTYPE_INT32:
            case FieldDescriptor::CPPTYPE_UINT32: return {{"type", "integer"}};
            case FieldDescriptor::CPPTYPE_INT64:
            case FieldDescriptor::CPPTYPE_UINT64: return {{"type", "string"}, {"format", "int64"}};
            case FieldDescriptor::CPPTYPE_FLOAT:
            case FieldDescriptor::CPPTYPE_DOUBLE: return {{"type", "number"}};
            case FieldDescriptor::CPPTYPE_STRING: break;
        }
        if (field.type() == FieldDescriptor::TYPE_BYTES) return {{"type", "string"}, {"contentEncoding", "base64"}};
        return {{"type", "string"}};
    }

    object paths_;
    object schemas_;
};

}  // namespace
}  // namespace match3::server

int main() {
    using namespace match3::server;
    try {
        Description description;
        for (const Route& route : public_routes()) description.add(route, Description::public_port);
        for (const Route& route : admin_routes()) description.add(route, Description::admin_port);
        std::cout << boost::json::serialize(description.whole()) << '\n';
    } catch (const std::exception& failure) {
        std::cerr << "match3-openapi: " << failure.what() << '\n';
        return 1;
    }
}
