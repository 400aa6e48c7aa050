# The backend ships no types, and without this field's django-stubs gives no model its `<relation>_id`.
from typing import Any

from django.db.models import Field

class ObjectIdAutoField(Field[Any, Any]):
    _pyi_private_set_type: Any
    _pyi_private_get_type: Any
    _pyi_lookup_exact_type: Any
