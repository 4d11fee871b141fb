//===- Roles.cpp - How an occurrence uses its symbol ----------------------===//

#include "format/Roles.h"

#include <utility>

namespace xref::format {
namespace {

constexpr std::pair<RoleSet, std::string_view> RoleNames[] = {
    {role::Definition, "definition"},
    {role::Declaration, "declaration"},
    {role::Reference, "reference"},
    {role::Read, "read"},
    {role::Write, "write"},
    {role::Call, "call"},
    {role::Address, "address"},
    {role::Implicit, "implicit"},
    {role::Pasted, "pasted"},
    {role::Expanded, "expanded"},
    {role::Dynamic, "dynamic"},
    {role::Candidate, "candidate"},
    {role::Retained, "kept"},
    {role::StructKeyword, "struct"},
    {role::Base, "base"},
    {role::Override, "override"},
    {role::Specialization, "specialization"},
    {role::Include, "include"},
    {role::Skipped, "skipped"},
};

constexpr RoleSet PublicRoles = (role::Implicit << 1) - 1;

} // namespace

std::vector<std::string_view> getAllRoleNames(RoleSet Roles) {
  std::vector<std::string_view> Result;
  for (auto [Role, Name] : RoleNames)
    if (Roles & Role)
      Result.push_back(Name);
  return Result;
}

std::vector<std::string_view> getPublicRoleNames(RoleSet Roles) {
  return getAllRoleNames(Roles & PublicRoles);
}

std::optional<RoleSet> parsePublicRole(std::string_view Name) {
  for (auto [Role, RoleName] : RoleNames)
    if (RoleName == Name && (Role & PublicRoles))
      return Role;
  return std::nullopt;
}

} // namespace xref::format
