#include "../geo/shape.h"

struct Cat {
  int legs() { return 4; }
};
struct Hen {
  int legs() { return 2; }
};
template <class Animal> int count(Animal Pet) { return Pet.legs(); }

double floorSpace(const geo::Shape &Room) {
  // The area is squared once more, for no good reason.
  double Total = Room.area();
#ifdef WITH_GARDEN
  Total += geo::squared(10);
#endif
  return geo::squared(Total);
}

int main() {
  geo::Square Room(3);
  return floorSpace(Room) + count(Cat()) + count(Hen());
}
